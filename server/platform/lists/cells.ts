import { dropInvisible } from '#common/platform/clean-text.ts';
import type { Currency } from '#common/platform/money/currencies.ts';

/** What an export holds in one place, whatever its format. */
export type Cell =
  | string
  | number
  | null
  | undefined
  | { day: string }
  | { minor: number; currency: Currency };

const CHARACTERS_PER_CELL = 32_767;
const BEYOND_PRINTABLE_ASCII = /[^ -~]/u;

/** Not all text has come through a form: some is a provider's, or was stored before it was cleaned. */
export function safeText(whole: string): string {
  const text = whole.slice(0, CHARACTERS_PER_CELL);
  return BEYOND_PRINTABLE_ASCII.test(text)
    ? dropInvisible(text).replace(/(?![\t\r\n])[\p{Cc}\p{Cs}]/gu, '')
    : text;
}
