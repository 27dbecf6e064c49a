import { expect, test } from 'vitest';
import { LANGUAGES } from '#common/platform/languages.ts';
import ussd from '#locales/en/giving/ussd.server.json' with { type: 'json' };
import { defaultWording } from '#server/platform/i18n/translate.ts';
import { plainName } from './plain-text.ts';
import { screenOf } from './screens.ts';
import { pagesOf } from './type-pages.ts';

const named = (index = 0) => ({ id: String(index), name: `${'Long name '.repeat(12)}${index}` });
const many = (length, name?) =>
  Array.from({ length }, (_, index) => ({
    ...named(index),
    key: index + 1,
    ...(name && { name }),
  }));
const church = named();
const order = (length) => ({
  church,
  lines: many(length).map((type) => ({ ...type, amountMinor: 10_000_000 / length })),
  feeMinor: 1_111_112,
  memberNumber: '1'.repeat(30),
  anonymous: false,
});
const pages = (types) => pagesOf(types).map((_, page) => ({ at: 'type', church, types, page }));

const WORST: [object[], string[]][] = [
  [[{ at: 'code' }], ['bad_code']],
  [[{ at: 'welcome', church }, { at: 'options' }], ['stray_key']],
  [[{ at: 'church' }], ['no_church', 'church_closed']],
  [
    [...pages(many(120)), ...pages(many(120, 'A')), ...pages(many(30, 'Ten places'))],
    ['stray_key', 'type_gone'],
  ],
  [[{ at: 'amount', type: named() }], ['not_an_amount', 'ambiguous_amount', 'amount_out_of_range']],
  [[{ at: 'member', clash: true }], ['bad_member_number']],
  [[1, 2, 10].map((length) => ({ at: 'confirm', order: order(length) })), ['stray_key']],
  [[{ at: 'card_fact' }], ['wrong_fact', 'shared_fact']],
  [[{ at: 'card_year', years: [2027, 2026, 2025, 2024] }], ['stray_key']],
  [Object.keys(ussd.end).map((ending) => ({ at: 'end', ending })), []],
];

test.for(LANGUAGES)(
  'every screen fits at its longest, and still says why it asks: %s',
  (language) => {
    const setting = { language, code: `*${'9'.repeat(19)}#`, brand: 'B'.repeat(40) };
    for (const [steps, problems] of WORST)
      for (const step of steps)
        for (const problem of [undefined, ...problems])
          for (const lastEntry of step.at === 'type' ? ['00'] : ['1', '00', '9999', '100000']) {
            const screen = screenOf({ step, problem }, { ...setting, lastEntry });
            expect(screen).toMatch(/^[\n -~]{1,160}$/);
            if (problem) {
              const why = plainName(defaultWording(language, `ussd.problem.${problem}`));
              expect(screen.slice(0, 10)).toBe(why.slice(0, 10));
            }
          }
  },
);

test('a name keeps what a plain screen can show of it', () => {
  expect(plainName('Nyame Yɛ Ɔdɔ [Süd] – Conceição\n🙏')).toBe('Nyame Ye Odo Sued - Conceicao');
  expect(plainName('教会', 'GRACE')).toBe('GRACE');
});
