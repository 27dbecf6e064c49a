import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { readStatement } from '#server/giving/history/read-statement.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { GIFTS, refusal, total } from '#server/testing/test-church.ts';
import { CASH, COUNTS, countsOf } from '#server/testing/test-counts.ts';
import { test as base } from '#server/testing/test-returns.ts';

const test = base.extend({ counting: ({ app, office }, use) => use(countsOf(app, office)) });
const DECEMBER = 'from=2026-12-01&to=2026-12-31';
const JANUARY = 'from=2027-01-01&to=2027-01-31';
const givingOf = async (books, month) => (await books.read(month)).total.giving_minor;
const reportOf = async (office, days, role = 'grace') =>
  (await office.as(role).read(`${GIFTS}/report?${days}`)).currencies[0];

/** A December of 4,292.50, signed. Gives its count of 335.00. */
async function signDecember(books, counting) {
  await ok(books.rule());
  await books.cash('2026-12-06', { Tithe: 3957_50 });
  const count = await counting.posted([counting.line('loose', 335_00)], { day: '2026-12-27' });
  await ok(books.sign('2026-12'));
  return count;
}

const enterAgain = (counting, { _id, day }, minor) =>
  counting.posted([counting.line('loose', minor)], { day, replaces_id: _id });

test('a count that was reversed after signing is in its month once, when that is sent back and it is entered again', async ({
  office,
  books,
  counting,
}) => {
  const count = await signDecember(books, counting);
  await ok(counting.reverse(count));
  await ok(books.sendBack('2026-12'));
  expect(await givingOf(books, '2026-12')).toBe(3957_50);
  await enterAgain(counting, count, 335_00);
  await ok(books.sign('2026-12'));

  expect([await givingOf(books, '2026-12'), await givingOf(books, '2027-01')]).toEqual([
    4292_50, 0,
  ]);
  expect((await reportOf(office, DECEMBER)).total.giving_minor).toBe(4292_50);
  expect((await reportOf(office, JANUARY)).total).toMatchObject({
    gift_count: 0,
    refunded_minor: 0,
    giving_minor: 0,
  });
  expect(await office.as('grace').list(`${GIFTS}?${JANUARY}`)).toEqual([]);
});

test('a late count and its deposit go back to a month that is sent back, in every total', async ({
  app,
  office,
  books,
  counting,
}) => {
  const grace = office.as('grace');
  await signDecember(books, counting);
  const late = await counting.posted([counting.line('envelope', 50_00, { member_number: '101' })], {
    day: '2026-12-13',
    cash: [{ value_minor: 100, pieces: 49 }],
    difference_reason: 'A coin is missing',
  });
  const deposit = { entry_id: randomUUID(), day: '2026-12-14', amount_minor: 49_00 };
  await ok(grace.post(`${CASH}/deposits`, deposit));
  await app.sweep();
  await books.cash('2027-01-01', { Tithe: 7_00 });
  const before = await app.rows('select * from ledger_entries order by id');
  await ok(books.sendBack('2026-12'));
  app.pass(MINUTE_MS);
  await app.sweep();

  expect(await app.rows('select * from ledger_entries')).toEqual(expect.arrayContaining(before));
  expect((await books.read('2026-12')).weeks[2].cash_minor).toBe(50_00);
  expect((await grace.read(`${COUNTS}/${late._id}`)).posted_day).toBe('2026-12-13');
  for (const role of ['grace', 'hq']) {
    const figures = { gift_count: 1, received_minor: 7_00 };
    expect(await reportOf(office, JANUARY, role)).toMatchObject({
      total: figures,
      rows: [figures],
    });
    expect((await reportOf(office, DECEMBER, role)).total.gift_count).toBe(3);
  }
  const givers = await app.rows(
    `select to_char(posted_day, 'YYYY-MM') as month, sum(giver_count)::int as givers from ledger_givers
     where church_id = '${office.ids.HQ}' and period = 'month' group by 1 order by 1`,
  );
  expect(givers.map((row) => [row.month, row.givers])).toEqual([
    ['2026-12', 1],
    ['2027-01', 0],
  ]);
  const listed = (await grace.list(`${GIFTS}?${DECEMBER}`)).map((gift) => gift.in_range);
  expect(total(listed, 'giving_minor')).toBe(4342_50);
  const { rows } = await grace.read(`${CASH}?from=2026-12-07`);
  expect(rows.map((row) => [row.posted_day, row.amount_minor])).toEqual([
    ['2026-12-13', 49_00],
    ['2026-12-14', -49_00],
    ['2026-12-27', 335_00],
    ['2027-01-01', 7_00],
  ]);
  const [{ person_id }] = await app.rows(
    `select person_id from gifts where sheet_id = '${late._id}'`,
  );
  expect(await readStatement(app.ctx.db, person_id, '2026-12-13', '2026-12-13')).toMatchObject([
    { given_minor: 50_00, refunded_minor: 0 },
  ]);

  await ok(counting.reverse(late));
  expect(await givingOf(books, '2026-12')).toBe(4292_50);
});

test("a guest's envelope that went back with its month can still be found to attach", async ({
  office,
  books,
  counting,
}) => {
  await signDecember(books, counting);
  const lines = [counting.line('envelope', 50_00, { name: 'Yaa Visitor' })];
  await counting.posted(lines, { day: '2026-12-13' });
  await ok(books.sendBack('2026-12'));
  expect(await office.as('grace').list('church/roll/guest-gifts?q=Yaa')).toHaveLength(1);
});

test('a correction goes back one month with each return that is sent back', async ({
  books,
  counting,
}) => {
  await ok(books.rule({ from_month: '2026-11' }));
  const count = await counting.posted(undefined, { day: '2026-11-08' });
  for (const month of ['2026-11', '2026-12']) await ok(books.sign(month));
  await ok(counting.reverse(count));
  await enterAgain(counting, count, 80_00);
  const months = () =>
    Promise.all(['2026-11', '2026-12', '2027-01'].map((month) => givingOf(books, month)));

  expect(await months()).toEqual([100_00, 0, -20_00]);
  await ok(books.sendBack('2026-12'));
  expect(await months()).toEqual([100_00, -20_00, 0]);
  await ok(books.sendBack('2026-11'));
  expect(await months()).toEqual([80_00, 0, 0]);
});

test('a month that is open while its reversal lies in the next is put right before it can be signed', async ({
  app,
  books,
  counting,
}) => {
  const count = await signDecember(books, counting);
  await ok(counting.reverse(count));
  for (const change of [
    'delete from return_lines',
    'delete from ledger_closings',
    'update share_accounts set shares_minor = 0',
    "update returns set status = 'sent_back', rule_id = null",
  ])
    await app.rows(change);
  await enterAgain(counting, count, 335_00);

  const { version } = await books.read('2026-12');
  expect(await refusal(books.sign('2026-12', 'grace', 'GRACE', { version }))).toBe(
    'return_changed',
  );
  expect(await givingOf(books, '2026-12')).toBe(4292_50);
});

test('check-ledger names a return that was signed with a count that had been reversed', async ({
  app,
  books,
  counting,
}) => {
  await ok(counting.reverse(await signDecember(books, counting)));
  await app.rows("update returns set signed_at = signed_at + interval '1 hour'");
  expect(await app.brokenRules()).toEqual([expect.stringMatching(/reversed before/u)]);
  await ok(books.sendBack('2026-12'));
});
