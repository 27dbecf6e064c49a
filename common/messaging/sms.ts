import { toPlainLetters } from '#common/platform/fold-name.ts';

export const MAX_BULK_PAGES = 6;
export const MAX_BULK_LENGTH = 1000;

const GSM_CHARACTER = /[A-Za-z\d \n@£$¥èéùìòÇØøÅå_ÆæßÉ!"#%&'()*+,\-./:;<=>?¡ÄÖÑÜ§¿äöñüà]/u;
/** Also in the GSM alphabet, but not on every phone. */
const GSM_RARE = /[\r¤ΔΦΓΛΩΠΨΣΘΞ]/u;
/** Each takes the room of two. */
const GSM_ESCAPED = /[\f^{}\\[~\]|€]/u;

/** A message of several pages gives up some of each to the header that joins them. */
const ROOM = { gsm7: { alone: 160, joined: 153 }, ucs2: { alone: 70, joined: 67 } };

export interface SmsSize {
  encoding: keyof typeof ROOM;
  pages: number;
  /** How many more plain characters fit on the last page. */
  left: number;
  /** The characters that force UCS-2, each once. */
  outsideGsm: string[];
}

function isGsm(character: string): boolean {
  return [GSM_CHARACTER, GSM_RARE, GSM_ESCAPED].some((set) => set.test(character));
}

/** Counts pages as networks do: a character that takes two places is never split between pages. */
export function measureSms(text: string): SmsSize {
  const characters = Array.from(text);
  const outsideGsm = [...new Set(characters.filter((character) => !isGsm(character)))];
  const encoding = outsideGsm.length > 0 ? 'ucs2' : 'gsm7';
  const widths = characters.map((character) =>
    encoding === 'gsm7' && GSM_ESCAPED.test(character) ? 2 : character.length,
  );
  const { alone, joined } = ROOM[encoding];
  const room = widths.reduce((total, width) => total + width, 0) <= alone ? alone : joined;
  let [pages, used] = [1, 0];
  for (const width of widths) {
    if (used + width > room) [pages, used] = [pages + 1, 0];
    used += width;
  }
  return { encoding, pages, left: room - used, outsideGsm };
}

/**
 * Keeps a text within the GSM alphabet. One character outside it cuts an SMS page from 160
 * characters to 70, and old phones show it as a box.
 */
export function toSmsText(text: string): string {
  const simple = text
    .normalize('NFC')
    .replace(/[‘’]/gu, "'")
    .replace(/[“”„«»]/gu, '"')
    .replace(/\p{Pd}/gu, '-');
  return Array.from(simple, (character) =>
    GSM_CHARACTER.test(character)
      ? character
      : Array.from(toPlainLetters(character))
          .filter((plain) => GSM_CHARACTER.test(plain))
          .join(''),
  ).join('');
}

/** Changes no more of a text than it takes to send it as GSM-7. */
export function toGsm(text: string): string {
  return Array.from(text.normalize('NFC').replace(/G?H?₵/gu, 'GHS'), (character) =>
    isGsm(character) ? character : toSmsText(character),
  ).join('');
}

/** Twelve of a reference's characters hold 60 bits: too many to guess, and short enough for an SMS. */
export const OPT_OUT_TOKEN_LENGTH = 12;

/** Ends every bulk SMS, with the same word in every language. */
export function optOutFooter(publicUrl: string, token = 'X'.repeat(OPT_OUT_TOKEN_LENGTH)): string {
  return `\nSTOP: ${publicUrl}/stop/${token}`;
}
