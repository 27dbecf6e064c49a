import { memberNumberKey } from '#common/members/roll.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { LANGUAGES } from '#common/platform/languages.ts';
import type { MemberRecord } from './tables/people.ts';

export type Facts = Pick<MemberRecord, 'memberNumber' | 'bornOn'>;

const MAX_TYPED_LENGTH = 60;

const MONTH_NAMES = LANGUAGES.flatMap((language) => {
  const format = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
  return Array.from({ length: 12 }, (_, index) => ({
    name: foldName(format.format(Date.UTC(2000, index))),
    month: String(index + 1),
  }));
});

/** The month that a word names or begins, in any of our languages. */
function monthNamed(word: string): string | undefined {
  const named = MONTH_NAMES.filter(({ name }) => word.length >= 3 && name.startsWith(word));
  return new Set(named.map(({ month }) => month)).size === 1 ? named[0]?.month : undefined;
}

/** Day, month and perhaps year. There is one reading, so that one try is one guess: the day comes before a month in digits. */
function dateParts(typed: string): string[] {
  const run = /^(\d\d)(\d\d)(\d\d|\d{4})?$/u.exec(typed);
  if (run) return run.slice(1).filter(Boolean);
  const numbers = typed.match(/\d+/gu) ?? [];
  if (numbers[0]?.length === 4) numbers.reverse();
  const month = (foldName(typed).match(/\p{L}+/gu) ?? []).map(monthNamed).find(Boolean);
  return month ? numbers.toSpliced(1, 0, month) : numbers;
}

function isBirthDate(bornOn: string, typed: string): boolean {
  const [day, month, year, extra] = dateParts(typed);
  if (!day || !month || extra) return false;
  if (!bornOn.endsWith(`-${month.padStart(2, '0')}-${day.padStart(2, '0')}`)) return false;
  if (bornOn.startsWith('--')) return true;
  return year === bornOn.slice(0, 4) || year === bornOn.slice(2, 4);
}

/** Whether there is anything to ask someone who says that an entry is theirs. */
export function hasSecondFact({ memberNumber, bornOn }: Facts): boolean {
  return memberNumber !== null || bornOn !== null;
}

/**
 * Whether what someone typed is an entry's member number or birth date. The year is needed where the
 * roll has it. Both can be guessed, so a caller must limit the tries.
 */
export function matchesSecondFact({ memberNumber, bornOn }: Facts, typed: string): boolean {
  if (typed.length > MAX_TYPED_LENGTH) return false;
  if (memberNumber !== null && memberNumberKey(typed) === memberNumberKey(memberNumber))
    return true;
  return bornOn !== null && isBirthDate(bornOn, typed.normalize('NFKC').trim());
}
