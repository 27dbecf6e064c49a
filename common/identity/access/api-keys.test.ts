import { expect, test } from 'vitest';
import { abilityFrom } from './ability.ts';
import { keyOpens, rulesForKey } from './api-keys.ts';
import { holdsEveryGrant } from './compare-rights.ts';

const viewing = (subject, more = {}) => ({ action: ['CanView'], subject, ...more });
const MAKER = [
  viewing('Gift'),
  viewing('Gift', { inverted: true, conditions: { _id: 'secret' } }),
  viewing('User'),
];

test("a key has its scopes as far as its maker holds them, and shares the maker's denials", () => {
  const key = abilityFrom(
    rulesForKey({ scopes: ['transactions', 'settlements'], churchId: 'grace' }, MAKER),
  );
  expect(key.can('Gift:CanView', { church_line: ['hq', 'grace'] })).toBe(true);
  expect(key.can('Gift:CanView', { church_line: ['hq', 'bethel'] })).toBe(false);
  expect(key.can('Gift:CanView', { _id: 'secret', church_line: ['grace'] })).toBe(false);
  expect([key.canSome('Settlement:CanView'), key.canSome('User:CanView')]).toEqual([false, false]);
});

test('scopes that share a grant still open only their own calls', () => {
  const terms = { scopes: ['recurring'], churchId: null };
  expect(keyOpens(terms, 'GET', 'admin/recurring-offerings')).toBe(true);
  expect(keyOpens(terms, 'POST', 'admin/recurring-offerings')).toBe(false);
  expect(keyOpens(terms, 'GET', 'admin/transactions')).toBe(false);
  expect(keyOpens({ ...terms, churchId: 'grace' }, 'GET', 'admin/recurring-offerings')).toBe(false);
});

test('a grant with one exception cannot be handed on', () => {
  expect(holdsEveryGrant(MAKER, ['User:CanView'])).toBe(true);
  expect(holdsEveryGrant(MAKER, ['Gift:CanView'])).toBe(false);
});
