import { beforeEach, expect, test } from 'vitest';
import {
  forgetDetails,
  readDraft,
  rememberGift,
  saveGiftDraft,
  visitChurch,
} from './gift-draft.ts';

const TITHE = { terms: { lines: [{ offering_type_id: 'tithe' }] } };

/** As the form does when a poster is scanned. */
function scan(query, church?) {
  const draft = readDraft(new URLSearchParams(query), church);
  visitChurch(draft.churchCode);
  return draft;
}

beforeEach(() => {
  forgetDetails();
  return () => forgetDetails();
});

test('a member number is filled in only at the church where it was typed', () => {
  rememberGift({ ...scan('church=GRACE'), name: 'Kofi', memberNumber: '104' }, TITHE);
  expect(scan('church=BETHEL')).toMatchObject({ name: 'Kofi', memberNumber: '' });
  rememberGift({ ...scan('church=BETHEL'), memberNumber: '7' }, TITHE);
  expect(scan('church=GRACE').memberNumber).toBe('104');
  expect(scan('church=BETHEL').memberNumber).toBe('7');
});

test('a change of church keeps what is being typed, except the member number', () => {
  saveGiftDraft({ ...scan('church=GRACE'), amount: '30', memberNumber: '104' });
  expect(scan('church=GRACE').memberNumber).toBe('104');
  expect(scan('church=BETHEL')).toMatchObject({ amount: '30', memberNumber: '' });
});

test('a poster for another offering type ends a split that was being typed, and a reload does not', () => {
  const parts = { tithe: '70' };
  saveGiftDraft({ ...scan('church=GRACE&type=tithe'), parts });
  expect(scan('church=GRACE&type=tithe').parts).toEqual(parts);
  expect(scan('church=GRACE&type=missions')).toMatchObject({ typeId: 'missions', parts: null });
});

test('the last amount is filled in only while the church still takes its type', () => {
  const taking = (...ids) => ({ offering_types: ids.map((_id) => ({ _id })) });
  rememberGift({ ...scan('church=GRACE'), amount: '30' }, TITHE);
  expect(scan('church=GRACE', taking('roof', 'tithe'))).toMatchObject({
    amount: '30',
    typeId: 'tithe',
  });
  expect(scan('church=GRACE', taking('roof')).amount).toBe('');
});
