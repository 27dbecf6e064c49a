import type { TFunction } from 'i18next';

const TITLE =
  /^(?:mrs?|ms|miss|dr|prof|rev|pastor|apostle|elder|deacon(?:ess)?|bro(?:ther)?|sis(?:ter)?|madame?|mme|herr|frau|sra?|\p{L})\.?$/iu;

function partOfDay(hour: number): 'morning' | 'afternoon' | 'evening' {
  if (hour >= 4 && hour < 12) return 'morning';
  return hour >= 12 && hour < 17 ? 'afternoon' : 'evening';
}

/** By first name. One who wrote a title or an initial first is greeted as they wrote it. */
export function greetingFor(t: TFunction, fullName: string, now: Date): string {
  const [first = ''] = fullName.trim().split(/[\s,]+/u);
  const name = TITLE.test(first) ? fullName : first;
  return t(`home.greeting.${partOfDay(now.getHours())}`, { name });
}
