import { expect, test } from 'vitest';
import { measureSms, toGsm } from './sms.ts';

const a = (count) => 'a'.repeat(count);

test.each([
  ['160 plain letters', a(160), 'gsm7', 1, 0],
  ['161 plain letters', a(161), 'gsm7', 2, 145],
  ['two full pages and a letter', a(307), 'gsm7', 3, 152],
  ['accents of the GSM alphabet', 'Grüße à Zoé', 'gsm7', 1, 149],
  ['a euro sign, which takes two places', `${a(159)}€`, 'gsm7', 2, 145],
  ['a euro sign at the edge of a page', `${a(152)}€${a(152)}`, 'gsm7', 3, 152],
  ['70 letters with a special one', `Ɔ${a(69)}`, 'ucs2', 1, 0],
  ['71 letters with a special one', `ç${a(70)}`, 'ucs2', 2, 63],
  ['an emoji at the edge of a page', `${a(66)}🙏${a(66)}`, 'ucs2', 3, 66],
])('%s', (_name, text, encoding, pages, left) => {
  expect(measureSms(text)).toMatchObject({ encoding, pages, left });
});

test('a text is made plain with no more changed than must be', () => {
  const typed = 'Ɔsɛe’s GH₵5 – [€2] Grüße 🙏';
  expect(measureSms(typed).outsideGsm).toEqual(['Ɔ', 'ɛ', '’', '₵', '–', '🙏']);
  expect(toGsm(typed)).toBe("Osee's GHS5 - [€2] Grüße ");
});
