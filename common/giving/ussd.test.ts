import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LANGUAGES } from '#common/platform/languages.ts';
import { choicesIn, dialString, isTiedGift, readTiedGift, writeTiedGift } from './ussd.ts';

const CODE = '*920*55#';
const gifts = fc.record(
  {
    churchNumber: fc.integer({ min: 101, max: 99_999 }),
    lines: fc.array(
      fc.record(
        { typeDigits: fc.stringMatching(/^\d{6}$/), amountMinor: fc.integer({ min: 1, max: 1e7 }) },
        { noNullPrototype: true },
      ),
      { minLength: 1, maxLength: 10 },
    ),
    feeMinor: fc.option(fc.nat(200_000)),
    language: fc.constantFrom(...LANGUAGES),
    anonymous: fc.boolean(),
    tie: fc.integer({ min: 0, max: 1e15 - 1 }),
  },
  { noNullPrototype: true },
);

test('a gift is read back from its dial string as it was written', () => {
  fc.assert(
    fc.property(gifts, (gift) => {
      const choices = choicesIn(CODE, dialString(CODE, writeTiedGift(gift)));
      expect(isTiedGift(choices)).toBe(true);
      expect(readTiedGift(choices)).toEqual(gift);
    }),
  );
});

test('one wrong key, or two that are swapped, never reads as another gift', () => {
  fc.assert(
    fc.property(gifts, fc.constantFrom(...Array.from('0123456789*')), (gift, key) => {
      const text = writeTiedGift(gift);
      for (let at = 0; at < text.length - 1; at += 1) {
        const wrong = text.slice(0, at) + key + text.slice(at + 1);
        const swapped = text.slice(0, at) + text[at + 1] + text[at] + text.slice(at + 2);
        for (const typed of [wrong, swapped])
          if (typed !== text) expect([null, gift]).toContainEqual(readTiedGift(typed.split('*')));
      }
    }),
    { numRuns: 30 },
  );
});

test('choices are what follows the code, with or without the last #', () => {
  expect(choicesIn(CODE, '*920*55*101*2#')).toEqual(['101', '2']);
  expect(choicesIn(CODE, '*920*55*101')).toEqual(['101']);
  for (const bare of [CODE, '*920*55*#', '*920*551#', ''])
    expect(choicesIn(CODE, bare)).toEqual([]);
});
