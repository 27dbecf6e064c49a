import { expect } from 'vitest';
import { closeBooks } from '#server/books/core/closings.ts';
import { inTransaction } from '#server/platform/context.ts';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { csvOf, GIFTS } from '#server/testing/test-church.ts';
import { test } from '#server/testing/test-counts.ts';
import { BY_WALLET } from '#server/testing/test-member.ts';

const envelope = (counting, minor) => counting.line('envelope', minor, { member_number: '101' });
const memberPath = async (office) =>
  `church/roll/${(await office.as('grace').list('church/roll?q=101'))[0]._id}`;

test("a count confirmed after its month was signed keeps its own day in the export and on the member's page", async ({
  app,
  office,
  counting,
}) => {
  const grace = office.as('grace');
  await inTransaction(app.ctx, (tx) => closeBooks(tx.db, app.grace._id, '2026-12-31'));
  await counting.posted([envelope(counting, 700)], { day: '2026-12-27' });

  const [row] = await csvOf(grace.get(`${GIFTS}/export/all`));
  const [own] = await csvOf(office.as('member').get('member/transactions/export/all'));
  expect(row.Date).toBe(own.Date);
  expect([row.Date, row['Posted on']]).toEqual([
    expect.stringContaining('27'),
    expect.stringContaining('01-01'),
  ]);
  const gifts = `${await memberPath(office)}/gifts`;
  expect(await grace.list(`${gifts}?from=2026-12-01&to=2026-12-31`)).toHaveLength(1);
  expect(await grace.list(`${gifts}?from=2027-01-01`)).toEqual([]);
});

test('a partly refunded gift is called so in exports and its receipt, and the filters find it', async ({
  office,
}) => {
  const [part, whole] = [await office.paid({}, 'member'), await office.paid({}, 'member')];
  await office.paid({}, 'member');
  await office.refunded('grace', part, 2000);
  await office.refunded('grace', whole, 5000);

  for (const [role, path] of [
    ['grace', GIFTS],
    ['member', 'member/transactions'],
  ]) {
    const statuses = async (query) =>
      (await csvOf(office.as(role).get(`${path}/export/all?${query}`)))
        .map((row) => String(row.Status))
        .toSorted();
    expect(await statuses('')).toEqual(['Partly refunded', 'Received', 'Refunded']);
    expect(await statuses('status=refunded')).toEqual(['Partly refunded', 'Refunded']);
    expect(await statuses('status=partly_refunded')).toEqual(['Partly refunded']);
  }
  const receipt = await office.as('member').read(`member/transactions/${part._id}/download`);
  expect((await readPdf(receipt)).join(' ')).toContain('Partly refunded');
});

test('an export says that a refund is under way, as the list does', async ({ app, office }) => {
  app.control({ refunds: 'pending' });
  await ok(office.refund('grace', await office.paid(), 2000));
  expect(await csvOf(office.as('grace').get(`${GIFTS}/export/all`))).toMatchObject([
    { Status: 'Refund under way' },
  ]);
});

test('a reversed count is in no count of gifts, and in no statement', async ({
  office,
  counting,
}) => {
  const [grace, member] = [office.as('grace'), office.as('member')];
  await ok(counting.reverse(await counting.posted([envelope(counting, 900)])));
  const order = { from: '2027-01-01', to: '2027-01-31' };
  expect((await grace.post('church/statement-runs', order)).body.code).toBe('no_statements');
  await counting.posted([envelope(counting, 700)]);

  const [stats] = (await grace.read('church/dashboard/stats')).currencies;
  expect(stats.today.current).toMatchObject({ gift_count: 1, giving_minor: 700 });
  const [report] = (await office.as('hq').read(`${GIFTS}/report`)).currencies;
  expect(report).toMatchObject({ total: { gift_count: 1 }, rows: [{ gift_count: 1 }] });
  const { user } = await ok(member.post('auth/check'));
  expect((await office.as('admin').read(`admin/users/${user._id}/giving`)).years).toMatchObject([
    { gift_count: 1 },
  ]);

  for (const pdf of [
    await member.read('member/statement?year=2027'),
    await grace.read(`${await memberPath(office)}/statement?from=${order.from}&to=${order.to}`),
  ]) {
    const text = (await readPdf(pdf)).join(' ');
    expect(text).toContain('7.00');
    expect(text).not.toMatch(/Reversed|\b0\.00/u);
  }
});

test("the note of an anonymous gift or recurring offering is its giver's alone", async ({
  office,
}) => {
  const secret = { note: 'From Abena, for the roof', anonymous: true };
  const gift = await office.paid(secret, 'member');
  await office.as('member').plan({ ...secret, method: BY_WALLET });

  for (const [role, side] of [
    ['grace', 'church'],
    ['admin', 'admin'],
  ]) {
    const staff = office.as(role);
    const shown = [
      await staff.list(`${side}/transactions`),
      await staff.read(`${side}/transactions/${gift._id}`),
      await csvOf(staff.get(`${side}/transactions/export/all`)),
      await staff.list(`${side}/recurring-offerings`),
    ];
    expect(JSON.stringify(shown)).not.toContain('roof');
    expect(await staff.list(`${side}/transactions?q=roof`)).toEqual([]);
    expect(await staff.list(`${side}/recurring-offerings?q=roof`)).toEqual([]);
  }
  expect(await office.as('member').list('member/transactions?q=roof')).toMatchObject([secret]);
});
