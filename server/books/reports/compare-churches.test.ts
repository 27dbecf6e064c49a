import { expect } from 'vitest';
import { ok } from '#server/testing/test-accounts.ts';
import { test, total } from '#server/testing/test-church.ts';

const CHURCHES = 'church/dashboard/churches';
const beforeOf = ({ previous, currencies }) => ({
  ...previous,
  giving_minor: total(currencies[0].rows, 'previous_giving_minor'),
});

test("the table of churches compares a month or a year with the same days as the dashboard's card", async ({
  app,
  office,
}) => {
  const district = office.as('district');
  for (const [day, minor] of [
    ['2026-01-02', 700],
    ['2026-12-02', 1100],
    ['2026-12-31', 5000],
  ]) {
    app.setTime(`${day}T10:00Z`);
    await office.paid({ lines: app.lines({ Tithe: minor }) });
  }
  app.setTime('2027-01-03T10:00Z');
  const [cards] = (await district.read('church/dashboard/stats')).currencies;
  const compared = async (more) =>
    beforeOf(await district.read(`${CHURCHES}?from=2027-01-01&to=2027-01-03&${more}`));

  expect(await compared('')).toEqual({ from: '2026-01-01', to: '2026-01-03', giving_minor: 700 });
  expect(cards.year.previous).toMatchObject(await compared('period=year'));
  expect(cards.month.previous).toMatchObject(await compared('period=month'));
});

test('weeks are compared with as many whole weeks before, so both hold as many Sundays', async ({
  office,
}) => {
  const read = async (query) => (await office.as('district').read(`${CHURCHES}?${query}`)).previous;
  expect(await read('from=2026-10-18&to=2027-01-03&period=week')).toEqual({
    from: '2026-07-26',
    to: '2026-10-11',
  });
  expect(await read('from=2026-12-10&to=2026-12-12')).toEqual({
    from: '2026-12-07',
    to: '2026-12-09',
  });
});

test('a church that has moved away stays in the period before, so the column adds up to the card', async ({
  app,
  office,
}) => {
  app.setTime('2026-12-02T10:00Z');
  await office.paid();
  await ok(office.move('GRACE', 'TEMA'));
  app.setTime('2027-01-03T10:00Z');
  expect(beforeOf(await office.as('district').read(CHURCHES)).giving_minor).toBe(5000);
});
