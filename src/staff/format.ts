import { dayIn, formatDay } from '#common/platform/days.ts';
import type { Language } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { deviceTimeZone } from '#src/lib/format-time.ts';
import { currentLanguage } from '#src/lib/i18n.ts';

/** With en-US digits, in every language. */
export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** `12 / 3,000`, or just the part if there is no whole. */
export function formatShare(part: number, whole: number | null): string {
  return (whole === null ? [part] : [part, whole]).map(formatCount).join(' / ');
}

export function currencyLabel(currency: Currency): string {
  const name = new Intl.DisplayNames(currentLanguage(), { type: 'currency' }).of(currency);
  return `${name} (${currency})`;
}

/** In the language of the screen, as a label: `Französisch`, `Allemand`. */
export function languageName(language: Language): string {
  const name =
    new Intl.DisplayNames(currentLanguage(), { type: 'language' }).of(language) ?? language;
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** Puts details on one line, leaving out those that are empty. */
export function joinDetails(...details: (string | false | null | undefined)[]): string {
  return details.filter(Boolean).join(' · ');
}

const WORD_JOINER = '\u2060';

/** A line may break after a hyphen, which would leave a loss looking like a gain. */
export function joinMinusSign(amount: string): string {
  return amount.replace(/^-/u, `-${WORD_JOINER}`);
}

/** The day on which an instant falls, by default in the device's time zone. */
export function formatDayOf(instant: string, timeZone = deviceTimeZone()): string {
  return formatDay(dayIn(new Date(instant), timeZone));
}
