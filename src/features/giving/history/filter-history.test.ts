import { expect, test } from 'vitest';
import { filterHistory, totalsOf } from './filter-history.ts';
import { mergeRows } from './sync-history.ts';

const line = (offering_type_id, en, amount_minor, refunded_minor = 0) => ({
  offering_type_id,
  names: { en, fr: 'Dîme' },
  amount_minor,
  refunded_minor,
});
const gift = (_id, gift_day, lines, more = {}) => ({
  _id,
  gift_day,
  lines,
  created_at: `${gift_day}T09:00:00.000Z`,
  reference: `${_id}23456789`.toUpperCase(),
  status: 'success',
  currency: 'GHS',
  refunded_minor: lines.reduce((total, each) => total + each.refunded_minor, 0),
  total_minor: lines.reduce((total, each) => total + each.amount_minor, 0),
  church: { name: 'Nyame Yɛ Ɔdɔ Assembly', code: 'NYAMEYE' },
  ...more,
});
const ROWS = [
  gift('a', '2027-01-03', [line('t', 'Tithe', 7000, 700), line('m', 'Missions', 3000, 300)]),
  gift('b', '2026-12-31', [line('t', 'Tithe', 2550)], { status: 'failed', note: 'For Müller' }),
  gift('c', '2026-06-01', [line('m', 'Missions', 500)], { currency: 'USD' }),
];
const find = (filters) =>
  filterHistory(ROWS, { q: '', from: '', to: '', type: '', status: '', ...filters })
    .map(({ _id }) => _id)
    .join('');

test.each([
  [{ q: 'odo missions' }, 'ac'],
  [{ q: 'muller' }, 'b'],
  [{ q: '25,50' }, 'b'],
  [{ q: 'c2345' }, 'c'],
  [{ q: 'c234' }, 'c'],
  [{ q: 'c23456789-1' }, 'c'],
  [{ status: 'refunded' }, 'a'],
  [{ status: 'partly_refunded' }, 'a'],
  [{ q: '%' }, ''],
  [{ from: '2026-12-31', to: '2026-12-31' }, 'b'],
  [{ from: '0002-01-01', to: '0002-01-01' }, 'abc'],
  [{ type: 't', status: 'success' }, 'a'],
])('%j finds "%s"', (filters, ids) => {
  expect(find(filters)).toBe(ids);
});

test('totals leave out refunds and unpaid gifts, and never mix currencies', () => {
  expect(totalsOf(ROWS)).toEqual([
    ['GHS', 9000],
    ['USD', 500],
  ]);
  expect(totalsOf(ROWS, 't')).toEqual([
    ['GHS', 6300],
    ['USD', 0],
  ]);
});

test('a changed gift takes the place of its old copy, at its new day', () => {
  const merged = mergeRows(ROWS, [{ ...ROWS[1], status: 'success', gift_day: '2027-01-04' }]);
  expect(merged.map(({ _id, status }) => `${_id} ${status}`)).toEqual([
    'b success',
    'a success',
    'c success',
  ]);
});
