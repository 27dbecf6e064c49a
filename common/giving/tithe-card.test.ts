import { expect, test } from 'vitest';
import { buildTitheCards, yearToShow } from './tithe-card.ts';

const tithe = (gift_day, amount_minor, more = {}) => ({
  _id: gift_day,
  status: 'success',
  currency: 'GHS',
  gift_day,
  church: { _id: 'grace', name: 'Grace' },
  method: { kind: 'cash' },
  lines: [{ offering_type_id: 'tithe', amount_minor, refunded_minor: 0 }],
  ...more,
});
const cardsOf = (...gifts) => buildTitheCards(gifts, ['tithe']);

test('each currency has a card of its own', () => {
  expect(
    cardsOf(tithe('2026-03-01', 500), tithe('2026-03-08', 70, { currency: 'USD' })),
  ).toMatchObject([
    { year: 2026, currency: 'GHS', total_minor: 500 },
    { year: 2026, currency: 'USD', total_minor: 70 },
  ]);
});

test('the year shown is the latest with a tithe, on 1 January too, and never one that was only paid ahead', () => {
  const ahead = tithe('2026-12-27', 100, { tithe_months: ['2027-01'] });
  const past = [tithe('2024-05-05', 100), tithe('2026-06-07', 100)];
  expect(yearToShow(cardsOf(...past), '2027-01-01')).toBe(2026);
  expect(yearToShow(cardsOf(...past, ahead), '2026-12-28')).toBe(2026);
  expect(yearToShow(cardsOf(ahead), '2026-12-28')).toBe(2027);
  expect(yearToShow(cardsOf(...past), '2027-01-01', 2024)).toBe(2024);
  expect(yearToShow(cardsOf(...past), '2027-01-01', 2025)).toBe(2026);
  expect(yearToShow([], '2027-01-01')).toBeUndefined();
});
