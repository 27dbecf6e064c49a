import { toPlainLetters } from '#common/fold-name.ts';

const GSM_CHARACTER = /[A-Za-z\d \n@£$¥èéùìòÇØøÅå_ÆæßÉ!"#%&'()*+,\-./:;<=>?¡ÄÖÑÜ§¿äöñüà]/u;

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
