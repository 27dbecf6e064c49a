import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { refusal } from '#server/testing/test-church.ts';
import { RETURNS, test } from '#server/testing/test-returns.ts';

const rulesOf = (office) => office.as('hq').list('church/share-rules');
const spansOf = async (office) =>
  (await rulesOf(office)).map((rule) => `${rule.from_month} ${rule.to_month}`);

async function doubleWeek(books) {
  await ok(books.rule());
  const week = await ok(books.paper('GRACE', '2026-12-13', { Tithe: 10_00 }));
  await books.cash('2026-12-13', { Tithe: 10_00 });
  return week;
}

test('a week with paper totals and a count is not signed until one is reversed', async ({
  office,
  books,
}) => {
  const week = await doubleWeek(books);
  expect(await refusal(books.sign('2026-12'))).toBe('week_doubled doubled_reason');
  await ok(
    office.as('district').post(`church/paper-weeks/${week._id}/reverse`, { reason: 'Counted' }),
  );
  await ok(books.sign('2026-12'));
  expect((await books.read('2026-12')).total.giving_minor).toBe(10_00);
});

test('or until its signer says why both stand, which the return then shows and check-ledger asks for', async ({
  app,
  office,
  books,
}) => {
  await doubleWeek(books);
  app.pass(MINUTE_MS);
  const doubled_reason = 'The count is the youth service';
  await ok(books.sign('2026-12', 'grace', 'GRACE', { doubled_reason }));
  expect(await books.read('2026-12', 'district')).toMatchObject({ doubled_reason });
  const [page] = await readPdf(await office.as('grace').read(`${RETURNS}/2026-12/pdf`));
  expect(page).toContain(doubled_reason);

  await app.rows('update returns set doubled_reason = null');
  expect(await app.brokenRules()).toEqual([expect.stringMatching(/paper totals and a count/u)]);
  await ok(books.sendBack('2026-12'));
  expect(await refusal(books.sign('2026-12'))).toBe('week_doubled doubled_reason');
});

test('no change to the rules leaves a month between two of them', async ({ office, books }) => {
  const first = randomUUID();
  await ok(books.rule({ from_month: '2026-06', to_month: '2026-09' }, first));
  expect(await refusal(books.rule({ from_month: '2026-11' }))).toBe('rules_gap from_month');
  expect(await refusal(books.rule({ from_month: '2026-01', to_month: '2026-04' }))).toBe(
    'rules_gap to_month',
  );
  await ok(books.rule({ from_month: '2026-10' }));
  const [later, earlier] = await rulesOf(office);
  const change = ({ _id, version, from_month, to_month }, changes) =>
    books.rule({ version, from_month, to_month, ...changes }, _id);
  expect(await refusal(change(earlier, { to_month: '2026-08' }))).toBe('rules_gap to_month');
  expect(await refusal(change(later, { from_month: '2026-12' }))).toBe('rules_gap from_month');

  await ok(change(later, { from_month: '2026-12', end_previous: true }));
  expect(await spansOf(office)).toEqual(['2026-12 null', '2026-06 2026-11']);
});

test('check-ledger names giving between two rules, until a rule covers it', async ({
  app,
  books,
}) => {
  await ok(books.rule({ from_month: '2026-09', to_month: '2026-11' }));
  await ok(books.rule());
  await app.rows("update share_rules set to_month = '2026-09' where to_month is not null");
  expect(await app.brokenRules()).toEqual([]);
  await books.cash('2026-10-11', { Tithe: 10_00 });
  expect(await app.brokenRules()).toEqual([expect.stringMatching(/between two rules/u)]);
  await ok(books.rule({ from_month: '2026-10', to_month: '2026-10' }));
});

test('a remittance in cash needs the cash on its day, and frees it from that day when it is withdrawn', async ({
  office,
  books,
}) => {
  await books.cash('2026-12-06', { Tithe: 30_00 });
  await books.cash('2026-12-27', { Tithe: 1000_00 });
  const remit = (minor) => books.remit('MADINA', minor, { method: 'cash', day: '2026-12-09' });
  expect(await refusal(remit(900_00))).toBe('not_enough_cash_then day');
  await ok(books.decide('grace', await ok(remit(30_00)), 'withdraw'));
  await ok(books.decide('district', await ok(remit(25_00)), 'confirm'));

  const deposit = { entry_id: randomUUID(), day: '2026-12-10', amount_minor: 25_00 };
  await ok(office.as('district').post('church/cash/deposits', deposit));
});
