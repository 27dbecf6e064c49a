import { expect, test } from 'vitest';
import { checkPassword } from './passwords.ts';

const STRICT = {
  enable_password_complexity_check: true,
  minimum_length: 10,
  include_upper_and_lower_cased_characters: true,
  include_special_character: true,
  include_number: true,
};

test.for([
  ['Offertory#1', {}, []],
  ['Ɔsɛe kɔ ɔdɔ 1', {}, []],
  ['', {}, ['length', 'uppercase', 'lowercase', 'special', 'digit']],
  ['Cafe\u0301aulait1', {}, ['special']],
  ['Aa1🙏🙏🙏🙏', {}, ['length']],
  ['offertory#', { include_upper_and_lower_cased_characters: false, include_number: false }, []],
  ['eightlet', { enable_password_complexity_check: false }, []],
  ['sevenle', { enable_password_complexity_check: false }, ['length']],
])('"%s" under %j lacks %j', ([password, changes, lacking]) => {
  const unmet = checkPassword(password, Object.assign({}, STRICT, changes)).filter(
    ({ met }) => !met,
  );
  expect(unmet.map(({ need }) => need)).toEqual(lacking);
});
