import { LANGUAGES, type Language } from '#common/platform/languages.ts';
import { MAX_LINES } from './gifts.ts';

// Dial strings: what the app writes, and the server reads. See docs/contributor/ussd.md.

/** Networks carry 182 characters at best, and promise fewer. */
export const MAX_USSD_LENGTH = 160;

const TIE_DIGITS = 15;
const TYPE_DIGITS = 6;
/** In the place of an offering type's key, which is never 0. */
const MARK = '0';

/** A gift that waits in an outbox, as far as a dial string carries it. */
export interface TiedGift {
  churchNumber: number;
  lines: { typeDigits: string; amountMinor: number }[];
  /** Null unless the giver covers the fee. */
  feeMinor: number | null;
  language: Language;
  anonymous: boolean;
  tie: number;
}

/** `*920*55#` with choices after it, as in `*920*55*101#`. */
export function dialString(code: string, ...choices: (string | number)[]): string {
  return `${[code.slice(0, -1), ...choices].join('*')}#`;
}

/** What was dialled after the code. Nothing, if it does not start with the code. */
export function choicesIn(code: string, dialled: string): string[] {
  const start = `${code.slice(0, -1)}*`;
  const rest = dialled.startsWith(start) ? dialled.slice(start.length).replace(/\*?#?$/u, '') : '';
  return rest === '' ? [] : rest.split('*');
}

/**
 * From the SHA-256 of a `gift_id`. A call log keeps the tie, so it must lead neither to that id,
 * which can cancel and claim the gift, nor to another with the same tie.
 */
export function tieOf(digest: Uint8Array): number {
  const start = new DataView(digest.buffer, digest.byteOffset).getBigUint64(0);
  return Number(start % 10n ** BigInt(TIE_DIGITS));
}

/** From the id, since a type's place in the menu may have changed while the phone had no data. */
export function typeDigitsOf(typeId: string): string {
  const number = Number.parseInt(typeId.slice(-12), 16) % 10 ** TYPE_DIGITS;
  return String(number).padStart(TYPE_DIGITS, '0');
}

/** Catch any one wrong key, and any two swapped, when the string is typed by hand. */
function checkDigitsOf(text: string): string {
  const keys = Array.from(text, (key) => '0123456789*'.indexOf(key));
  return String(keys.reduce((rest, key) => (rest * 11 + key) % 97, 1)).padStart(2, '0');
}

export function writeTiedGift(gift: TiedGift): string {
  const { churchNumber, lines, feeMinor, language, anonymous, tie } = gift;
  const manner = LANGUAGES.indexOf(language) * 2 + Number(anonymous);
  const text = [
    churchNumber,
    MARK,
    ...lines.flatMap((line) => [line.typeDigits, line.amountMinor]),
    ...(feeMinor === null ? [] : [feeMinor]),
    `${String(tie).padStart(TIE_DIGITS, '0')}${manner}`,
  ].join('*');
  return text + checkDigitsOf(text);
}

/** Even one that is damaged. Taking that for a person's choices would make a second gift of it. */
export function isTiedGift(choices: string[]): boolean {
  return choices.length > 4 || (choices[1] === MARK && choices.length > 2);
}

const TIED = new RegExp(
  String.raw`^(\d{1,9})\*${MARK}((?:\*\d{${TYPE_DIGITS}}\*[1-9]\d{0,11}){1,${MAX_LINES}})(?:\*(\d{1,12}))?\*(\d{${TIE_DIGITS}})([0-7])(\d\d)$`,
  'u',
);

/** Null unless it is whole and its check digits agree. */
export function readTiedGift(choices: string[]): TiedGift | null {
  const text = choices.join('*');
  const [, church, lines = '', fee, tie, manner, check] = TIED.exec(text) ?? [];
  if (check !== checkDigitsOf(text.slice(0, -2))) return null;
  return {
    churchNumber: Number(church),
    lines: Array.from(lines.matchAll(/\*(\d+)\*(\d+)/gu), ([, typeDigits = '', amount]) => ({
      typeDigits,
      amountMinor: Number(amount),
    })),
    feeMinor: fee === undefined ? null : Number(fee),
    language: LANGUAGES[Math.floor(Number(manner) / 2)] ?? 'en',
    anonymous: Number(manner) % 2 === 1,
    tie: Number(tie),
  };
}
