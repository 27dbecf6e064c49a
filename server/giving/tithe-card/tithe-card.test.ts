import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { buildTitheCards } from '#common/giving/tithe-card.ts';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { COUNTS, countsOf } from '#server/testing/test-counts.ts';
import { test as base } from '#server/testing/test-family.ts';
import { booksOf } from '#server/testing/test-returns.ts';
import { ROLL } from '#server/testing/test-roll.ts';

const test = base.extend({
  counting: ({ app, office }, use) => use(countsOf(app, office)),
  books: ({ app, office }, use) => use(booksOf(app, office)),
});

const CARDS = 'member/tithe-cards';
const ARREARS = ['2026-11', '2026-12'];
const AMA = { member_number: '101' };

/** The months of some cards that have something in them. */
const filled = (cards) =>
  Object.fromEntries(
    cards
      .flatMap(({ months }) => months)
      .filter((month) => month.amount_minor > 0)
      .map((month) => [month.month, month.amount_minor]),
  );

/** The member's cards, which her phone must work out alike from her history. */
async function ownCards(office, login = 'member') {
  const member = office.as(login);
  const { data: rows, tithe_type_ids: typeIds } = await member.read('member/transactions');
  const cards = await member.list(CARDS);
  expect(buildTitheCards(rows, typeIds)).toEqual(cards);
  return cards;
}

test("case 27: 300.00 for November and December is on the 2026 card, the 2027 statement and January's return", async ({
  books,
  app,
  office,
  roll,
}) => {
  app.setTime('2027-01-03T12:00:00Z');
  await roll.tithe(30_000, { login: 'member', tithe_months: ARREARS });

  const cards = await ownCards(office);
  expect(cards).toMatchObject([{ year: 2026, total_minor: 30_000 }]);
  expect(filled(cards)).toEqual({ '2026-11': 15_000, '2026-12': 15_000 });
  const print = async (path) => (await readPdf(await office.as('member').read(path))).join();
  expect(await print(`${CARDS}/download?year=2026`)).toMatch(
    /November.*03-01-2027.*150\.00.*December.*150\.00.*Total.*300\.00/u,
  );
  expect(await outcome(office.as('member').get(`${CARDS}/download?year=2027`))).toBe('no_tithes');

  expect(await print('member/statement?year=2027')).toMatch(/Tithe\s*300\.00/u);
  expect(await print('member/statement?year=2026')).not.toMatch(/300\.00|150\.00/u);
  await ok(books.rule());
  expect((await books.read('2027-01')).total.giving_minor).toBe(30_000);
});

test('a card adds cash to online tithes, and leaves out other types, fees, refunds and reversals', async ({
  app,
  office,
  roll,
  counting,
}) => {
  const lines = app.lines({ Tithe: 9000, Missions: 1000 });
  const split = await office.paid(
    { lines, cover_fee: true, tithe_months: ['2026-12', '2027-01'] },
    'member',
  );
  await office.refunded('grace', split, 1000);
  await counting.posted([
    counting.line('envelope', 2500, AMA),
    counting.line('envelope', 700, AMA, 'Offering'),
  ]);
  await ok(counting.reverse(await counting.posted([counting.line('envelope', 6600, AMA)])));
  await ok(office.as('member').post('give/initialize', app.gift({ giver_present: false })));

  expect(filled(await ownCards(office))).toEqual({ '2026-12': 4050, '2027-01': 4050 + 2500 });
  const [ama] = await roll.find('101');
  expect(await roll.grace.list(`${ROLL}/${ama._id}/tithe-cards`)).toEqual(await ownCards(office));
});

test("staff see their own church's part of a card, without anonymous gifts, if they may see givers", async ({
  app,
  office,
  roll,
}) => {
  const bethel = await ok(app.get('church/verify/BETHEL'));
  await roll.tithe(1000, { login: 'member' });
  await roll.tithe(200, { login: 'member', anonymous: true });
  await roll.tithe(4000, { login: 'member', church_id: bethel._id });
  expect(filled(await ownCards(office))).toEqual({ '2027-01': 5200 });

  const [ama] = await roll.find('101');
  const path = `${ROLL}/${ama._id}/tithe-cards`;
  expect(filled(await roll.grace.list(path))).toEqual({ '2027-01': 1000 });
  const [page] = await readPdf(await roll.grace.read(`${path}/download?year=2027`));
  expect(page).toMatch(/Grace Assembly.*101.*January.*10\.00/u);
  for (const role of ['bethel', 'counter', 'member2'])
    expect(await outcome(office.as(role).get(path)), role).toMatch(/member_not_found|forbidden/u);
});

test('marking a type as a tithe puts its past gifts on the card', async ({ app, office }) => {
  await office.paid({ lines: app.lines({ Missions: 3000 }) }, 'member');
  expect(await ownCards(office)).toEqual([]);

  const path = `admin/offering-types/${app.typeId('Missions')}`;
  const { version } = await office.as('admin').read(path);
  await ok(office.as('admin').put(path, { version, is_tithe: true }));
  expect(filled(await ownCards(office))).toEqual({ '2027-01': 3000 });
});

test('a member moves her own tithe to other months, and its first request still finds it', async ({
  app,
  office,
  roll,
}) => {
  const request = app.gift();
  const gift = await office.paid(request, 'member');
  const offering = await office.paid({ lines: app.lines({ Offering: 500 }) }, 'member');
  const [envelope] = await roll.cash([[1000, AMA]]);
  const move = (id, months, role = 'member') =>
    outcome(
      office.as(role).put(`member/transactions/${id}/tithe-months`, { tithe_months: months }),
    );

  expect(await move(gift._id, ARREARS, 'member2')).toBe('gift_not_found');
  expect(await move(envelope, ARREARS)).toBe('gift_not_found');
  expect(await move(offering._id, ARREARS)).toBe('not_a_tithe');
  expect(await move(gift._id, ['2001-01'])).toBe('month_out_of_range');
  await move(gift._id, ARREARS);
  expect(filled(await ownCards(office))).toEqual({
    '2026-11': 2500,
    '2026-12': 2500,
    '2027-01': 1000,
  });
  expect(await ok(office.as('member').post('give/initialize', request))).toMatchObject({
    status: 'success',
    gift: { tithe_months: ARREARS },
  });
  await move(gift._id, []);
  expect(filled(await ownCards(office))).toEqual({ '2027-01': 6000 });
});

test("an envelope's months are signed with its count, and a correction keeps them as staff last had them", async ({
  office,
  roll,
  counting,
}) => {
  const id = randomUUID();
  const sheet = counting.sheet([
    counting.line('envelope', 6000, { ...AMA, tithe_months: ARREARS }),
  ]);
  const second = await counting.sealed(id, sheet, await counting.setPin());
  const count = await ok(counting.save({ ...sheet, second }, id));
  expect(count.status).toBe('confirmed');
  expect(filled(await ownCards(office))).toEqual({ '2026-11': 3000, '2026-12': 3000 });

  const [{ person_id: entryId, gift_id: giftId }] = count.lines;
  const path = `${ROLL}/${entryId}/gifts/${giftId}/tithe-months`;
  await ok(roll.grace.put(path, { tithe_months: ['2026-10'] }));
  await ok(counting.reverse(count));
  expect(await ownCards(office)).toEqual([]);
  await counting.posted((await roll.grace.read(`${COUNTS}/${id}`)).lines, { replaces_id: id });
  expect(filled(await ownCards(office))).toEqual({ '2026-10': 6000 });
});

test('a PIN that was sealed for some months does not confirm a count with others', async ({
  counting,
}) => {
  const id = randomUUID();
  const sheetFor = (tithe_months) =>
    counting.sheet([counting.line('envelope', 6000, { ...AMA, tithe_months })]);
  const second = await counting.sealed(id, sheetFor(ARREARS), await counting.setPin());
  expect(await ok(counting.save({ ...sheetFor(['2026-10']), second }, id))).toMatchObject({
    status: 'submitted',
    pin_refused: 'wrong_pin',
  });
  expect(await outcome(counting.save(sheetFor(['2001-01'])))).toBe('month_out_of_range');
});

test('one payment for two is on two cards, and moving his part leaves hers where it was', async ({
  office,
  roll,
  family,
}) => {
  await family.pay();
  const { _id: giftId } = await family.giftOf(family.kwame);
  await ok(
    roll.grace.put(`${ROLL}/${family.kwame._id}/gifts/${giftId}/tithe-months`, {
      tithe_months: ['2026-12'],
    }),
  );

  expect(filled(await ownCards(office, 'ama'))).toEqual({ '2027-01': 7000 });
  expect(filled(await ownCards(office, 'kwame'))).toEqual({ '2026-12': 3000 });
});
