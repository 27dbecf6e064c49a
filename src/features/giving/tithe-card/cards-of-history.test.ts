import { expect, test } from 'vitest';
import { cardsOfHistory } from './cards-of-history.ts';

const line = (en, amount_minor) => ({
  offering_type_id: en,
  names: { en },
  amount_minor,
  refunded_minor: 0,
});
const rows = [
  {
    _id: 'a',
    status: 'success',
    currency: 'GHS',
    gift_day: '2026-03-01',
    church: { _id: 'grace', name: 'Grace' },
    method: { kind: 'cash' },
    lines: [line('Tithe', 7000), line('Missions', 3000)],
  },
];

test('a copy from an earlier release knows a tithe by its name, until the server says which it is', () => {
  expect(cardsOfHistory({ rows, asOf: '' })).toMatchObject([{ total_minor: 7000 }]);
  expect(cardsOfHistory({ rows, asOf: '', titheTypeIds: ['Missions'] })).toMatchObject([
    { total_minor: 3000 },
  ]);
});
