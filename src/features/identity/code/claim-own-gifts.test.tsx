import { expect, test } from 'vitest';
import { isPlainlyTheirs } from './claim-own-gifts.ts';

const user = { _id: 'efua', phone: '+233240002002' };
const wallet = (phone) => ({ method: { kind: 'mobile_money', phone } });
const naming = (member_number) => ({ terms: { giver: { member_number } } });
const card = { method: { kind: 'card' } };

test.for([
  ['from her wallet', {}, true],
  ['under her own member number', naming('0103'), true],
  ['by card, whose receipt she came from', { ...card, reference: 'RECEIPT' }, true],
  ['by another card', card, false],
  ['from a wallet that borrowed the phone', wallet('0240002009'), false],
  ["under her husband's member number", { ...naming('110'), reference: 'RECEIPT' }, false],
  ['that she has said is not hers', { notOf: ['efua'] }, false],
  ['by another account', { owner: 'kojo' }, false],
])('only what is plainly hers is taken over unasked: a gift %s', ([, changes, taken]) => {
  const gift = { owner: 'guest', terms: {}, ...wallet('024 000 2002'), ...changes };
  expect(isPlainlyTheirs(gift, { user, memberNumber: '103', reference: 'RECEIPT' })).toBe(taken);
});
