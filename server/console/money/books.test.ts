import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { rollUpTotals } from '#server/books/core/roll-up-totals.ts';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok, outcome, urn } from '#server/testing/test-accounts.ts';
import { csvOf, GIFTS, refusal, SETTLEMENTS, test, total } from '#server/testing/test-church.ts';
import { BY_WALLET } from '#server/testing/test-member.ts';

test('the report, list and export of every church agree with the ledger, in each currency, rolled up or not', async ({
  app,
  users,
  office,
}) => {
  const admin = office.as('admin');
  const { BETHEL, SHALOM, ZION, ACCRA } = office.ids;
  await app.rows(`update churches set parent_id = null where id = '${SHALOM}'`);
  await app.rows(`update churches set currency = 'KES' where id = '${ZION}'`);
  const first = await office.paid();
  await office.paid({ church_id: BETHEL, lines: app.lines({ Tithe: 7000, Missions: 3000 }) });
  await rollUpTotals(app.ctx);
  await office.paid({ church_id: SHALOM, lines: app.lines({ Offering: 2000 }) });
  await app.act(
    await app.give(app.gift({ church_id: ZION, currency: 'KES', method: { kind: 'card' } })),
    'approve',
  );
  await office.refunded('admin', first, 1000);

  const report = await admin.read('admin/transactions/report?group_by=church');
  expect(report.church).toBeNull();
  expect(
    report.currencies.map(({ currency, total: all, rows }) => [
      currency,
      all.giving_minor,
      rows.map((row) => `${row.label} ${row.giving_minor}`),
    ]),
  ).toEqual([
    ['GHS', 16_000, ['Kumasi Area 10000', 'Accra Area 4000', 'Shalom Assembly 2000']],
    ['KES', 5000, ['Ho Area 5000']],
  ]);
  await rollUpTotals(app.ctx);
  expect(await admin.read('admin/transactions/report?group_by=church')).toEqual(report);
  const books =
    await app.rows(`select currency, -sum(amount_minor)::bigint as minor from ledger_entries join ledger_lines on entry_id = id
    where account in ('giving', 'covered_fees', 'gateway_fees') group by 1 order by 1`);
  expect(report.currencies.map((block) => block.total.net_minor)).toEqual(
    books.map(({ minor }) => minor),
  );
  const exported = await csvOf(admin.get('admin/transactions/export/all'));
  expect(exported.map((row) => `${row.Currency} ${row.Given}`).toSorted()).toEqual([
    'GHS 100.00',
    'GHS 20.00',
    'GHS 40.00',
    'KES 50.00',
  ]);
  expect((await readPdf(await admin.read('admin/transactions/report/download'))).join(' ')).toMatch(
    /Offertory All churches.*GH₵ 160\.00/,
  );
  expect(await admin.list(`admin/transactions?church_id=${ACCRA}`)).toMatchObject([
    { _id: first._id },
  ]);
  expect(await refusal(admin.get(`admin/transactions?church_id=${first._id}`))).toBe(
    'church_not_found church_id',
  );

  await office.as('member').plan({ method: BY_WALLET });
  expect(await admin.list(`admin/recurring-offerings?church_id=${BETHEL}`)).toEqual([]);
  expect(await csvOf(admin.get('admin/recurring-offerings/export/all?sort=-amount'))).toMatchObject(
    [{ Church: 'Grace Assembly', Amount: '50.00', 'How often': 'Weekly', Next: '10-01-2027' }],
  );

  const clerk = await users.addAdmin(admin, 'clerk');
  await ok(
    admin.send('PUT', `admin/permissions/users/${clerk.id}`, {
      roles: [{ key: 'full_admin' }],
      special_deny: [urn('Gift', first._id, 'CanView')],
    }),
  );
  expect((await ok(clerk.get('admin/transactions'))).data.map(({ _id }) => _id)).toEqual(
    (await admin.list('admin/transactions')).map(({ _id }) => _id).filter((id) => id !== first._id),
  );
  expect(await outcome(clerk.get(`admin/transactions/${first._id}`))).toBe('forbidden');
});

test("the unsettled and refunds-owed lists explain the dashboard's figures, and a settlement that is looked into leaves the flagged ones until it changes", async ({
  app,
  office,
}) => {
  const [admin, grace] = [office.as('admin'), office.as('grace')];
  const early = await office.paid();
  await office.refunded('grace', early, 700);
  const short = await office.settle({ shortBy: 500 });
  await office.refunded('grace', early, 1000);
  await office.paid({ lines: app.lines({ Tithe: 9000 }), cover_fee: true });
  const open = await office.settle({ status: 'pending' });
  await office.paid({ lines: app.lines({ Missions: 2000 }) });
  await app.act(await app.give(app.gift()), 'ignore');

  const [figures] = (await grace.read('church/dashboard/stats')).currencies;
  const unsettled = await grace.list(`${GIFTS}?settled=false`);
  expect(unsettled).toHaveLength(2);
  // Above a district, they are found from the payments that wait.
  for (const [role, path] of [
    ['hq', GIFTS],
    ['admin', 'admin/transactions'],
  ])
    expect((await office.as(role).list(`${path}?settled=false`)).map(({ _id }) => _id)).toEqual(
      unsettled.map(({ _id }) => _id),
    );
  expect(total(unsettled, 'total_minor') - total(unsettled, 'fee_minor')).toBe(
    figures.unsettled_minor,
  );
  expect(await grace.list(`${GIFTS}?refund=owed`)).toMatchObject([{ _id: early._id }]);
  const { refunds } = await grace.read(`${GIFTS}/${early._id}`);
  expect([total(refunds, 'owed_minor'), figures.refunds_owed_minor]).toEqual([1000, 1000]);

  const before = await admin.read('admin/settlements/summary');
  expect(before).toMatchObject({
    flagged_count: 1,
    open_count: 1,
    currencies: [{ unsettled_minor: figures.unsettled_minor }],
  });
  const balances = await app.balances();
  const resolve = ({ _id }, note, version?) =>
    admin.post(`admin/settlements/${_id}/resolve`, { note, ...(version && { version }) });
  const flagged = async () =>
    (await admin.list('admin/settlements?flagged=true')).map(({ flags }) => flags.join());
  expect(await refusal(resolve(short, ' '))).toBe('invalid_request note');
  expect(await outcome(resolve(open, 'Nothing to see'))).toBe('not_flagged');
  await ok(resolve(short, 'A bank charge', short.version));
  expect(await outcome(resolve(short, 'Something else', short.version))).toBe('stale_edit');
  expect(await grace.read(`${SETTLEMENTS}/${short._id}`)).toMatchObject({
    flags: ['short'],
    flagged: false,
    review: { note: 'A bank charge' },
    difference_minor: -500,
  });
  expect(await admin.read('admin/settlements/summary')).toEqual({ ...before, flagged_count: 0 });
  expect(await app.balances()).toEqual(balances);
  expect(await csvOf(admin.get('admin/settlements/export/all?open=false'))).toMatchObject([
    { Note: 'A bank charge' },
  ]);

  app.pass(6 * DAY_MS);
  expect(await flagged()).toEqual(['overdue']);
  await ok(resolve(open, 'Paystack is on it'));
  expect(await flagged()).toEqual([]);
  await office.moveLatest('payouts', 'failed');
  await ok(admin.post('admin/settlements/refresh', { church_id: office.ids.GRACE }));
  expect(await flagged()).toEqual(['failed']);
});
