import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { SHARE_LEVELS } from '#common/books/returns/shares.ts';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { csvOf, refusal } from '#server/testing/test-church.ts';
import { RETURNS, test } from '#server/testing/test-returns.ts';

test("an assembly that moves in April leaves March's totals, and its debt, with its old district", async ({
  app,
  office,
  books,
}) => {
  await ok(books.rule({ from_month: '2027-03' }));
  app.setTime('2027-04-10T10:00Z');
  await books.cash('2027-03-07', { Tithe: 1000_00 });
  await books.cash('2027-04-04', { Tithe: 100_00 });
  await ok(office.move('GRACE', 'BANTAMA'));
  await ok(books.sign('2027-03'));
  app.setTime('2027-05-02T10:00Z');
  await books.cash('2027-04-18', { Tithe: 10_00 });
  await ok(books.sign('2027-04'));

  const giving = async (month) =>
    Promise.all(
      ['MADINA', 'BANTAMA', 'HQ'].map(
        async (code) => (await books.overview(month, code)).total.giving_minor,
      ),
    );
  expect(await giving('2027-03')).toEqual([1000_00, 0, 1000_00]);
  expect(await giving('2027-04')).toEqual([100_00, 10_00, 110_00]);
  expect((await books.overview('2027-04', 'HQ')).total).toMatchObject({
    signed_count: 1,
    expected_count: 11,
  });
  expect(await books.read('2027-04', 'district')).toMatchObject({
    partial: true,
    total: { giving_minor: 100_00 },
  });
  expect(await refusal(office.as('district').get(`${RETURNS}/2027-05?${books.at('GRACE')}`))).toBe(
    'church_not_found church_id',
  );
  expect(
    (await books.balances('GRACE', 'grace')).rows
      .map((row) => `${row.church.code} ${row.due_minor}`)
      .toSorted(),
  ).toEqual(['ACCRA 16500', 'BANTAMA 200', 'HQ 27750', 'KUMASI 150', 'MADINA 22000']);

  await ok(
    books.decide(
      'district',
      await ok(books.remit('MADINA', 200_00, { day: '2027-05-02' })),
      'confirm',
    ),
  );
  expect((await books.balances('MADINA', 'district')).total).toMatchObject({
    due_minor: 220_00,
    outstanding_minor: 20_00,
  });
  expect((await books.balances('HQ')).rows.map((row) => row.outstanding_minor)).toEqual([
    185_00, 0, 0, 281_00,
  ]);
});

test('a district enters paper weeks and signs for them, reminds the rest, and exports one return', async ({
  app,
  office,
  books,
}) => {
  await books.signedDecember();
  await ok(books.paper('BETHEL', '2026-12-06', { Tithe: 10_00 }, {}, 'hq'));
  const district = office.as('district');
  const enter = (changes = {}, role?) =>
    books.paper('NEWDAWN', '2026-12-13', { Tithe: 300_00, Offering: 50_00 }, changes, role);
  const week = { week_id: randomUUID() };
  const { _id: mistaken } = await ok(enter({ lines: app.lines({ Tithe: 3000_00 }) }));
  for (const [changes, refused] of [
    [{}, 'week_entered sunday'],
    [{ sunday: '2026-12-14' }, 'not_a_sunday sunday'],
    [{ sunday: '2027-01-10' }, 'day_in_future sunday'],
    [{ sunday: '2026-12-06', church_id: office.ids.GRACE }, 'week_counted sunday'],
    [{ church_id: office.ids.MADINA }, 'not_an_assembly church_id'],
    [
      { lines: app.lines({ 'Building fund': 1 }) },
      'offering_type_not_accepted lines.0.offering_type_id',
    ],
  ] as const)
    expect(await refusal(enter(changes))).toBe(refused);
  expect(await refusal(enter({ church_id: office.ids.GRACE }, 'grace'))).toBe('level_above_only');
  await ok(district.post(`church/paper-weeks/${mistaken}/reverse`, { reason: 'A zero too many' }));
  await Promise.all([ok(enter(week)), ok(enter(week))]);
  await ok(books.sign('2026-12', 'district', 'NEWDAWN'));
  expect(await books.read('2026-12', 'district', 'NEWDAWN')).toMatchObject({
    total: { paper_minor: 350_00, cash_minor: 0, district_minor: 65_00 },
    paper_weeks: expect.arrayContaining([
      expect.objectContaining({ total_minor: 350_00, entered_by: 'Daniel Ofori' }),
    ]),
  });
  expect(
    await refusal(
      office
        .as('admin')
        .put(`admin/church-profile/${office.ids.NEWDAWN}/update`, { currency: 'NGN' }),
    ),
  ).toBe('church_live currency');

  await ok(books.paper('ZION', '2026-12-06', { Tithe: 10_00 }, {}, 'hq'));
  const remind = (month = '2026-12') => office.as('hq').post(`${RETURNS}/${month}/remind`, {});
  expect(await refusal(remind('2027-01'))).toBe('month_not_ended');
  expect(await ok(remind())).toEqual({ reminded_count: 1, recent_count: 0, unstaffed_count: 1 });
  expect(await ok(remind())).toEqual({ reminded_count: 0, recent_count: 1, unstaffed_count: 1 });
  await app.sweep();
  await app.sweep();
  expect(await office.as('bethel').notices('return_reminder')).toMatchObject([
    { values: { month: '12-2026' } },
  ]);
  expect(
    await app.count(
      "messages where purpose like 'return_reminder:%' and recipient = 'bethel@example.org'",
    ),
  ).toBe(1);

  const { total, rows } = await books.overview('2026-12', 'HQ');
  expect(total).toMatchObject({
    expected_count: 4,
    signed_count: 2,
    paper_count: 1,
    giving_minor: 1350_00,
    hq_minor: 325_00,
  });
  expect(rows.map((row) => [row.church.code, row.signed_count, row.reminded_at])).toEqual([
    ['ACCRA', 2, null],
    ['HO', 0, null],
    ['KUMASI', 0, app.ctx.clock.now().toISOString()],
  ]);
  const sheet = await csvOf(office.as('hq').get(`${RETURNS}/overview/export`));
  expect(
    sheet.map((row) =>
      [row.Code, row.Status, row.Tithe, row['Paper book'], row['Share: HQ']].join(' '),
    ),
  ).toEqual([
    'GRACE Signed off 1000.00 0.00 250.00',
    'NEWDAWN Signed off 300.00 350.00 75.00',
    'ZION Not reported   ',
    'BETHEL Not reported   ',
    '  1300.00 350.00 325.00',
  ]);
  expect(
    (await readPdf(await district.read(`${RETURNS}/overview/export?format=pdf`)))[0],
  ).toContain('Total 1,350.00 565.00 265.00 195.00 325.00');
});

test("a whole denomination's figures are printed unbroken", async ({ app, office, books }) => {
  await books.signedDecember();
  const scale = (operator) =>
    app.rows(
      `update return_lines set ${['cash', ...SHARE_LEVELS].map((name) => `${name}_minor = ${name}_minor ${operator} 1000000`).join()}`,
    );
  await scale('*');
  const [page] = await readPdf(await office.as('hq').read(`${RETURNS}/overview/export?format=pdf`));
  await scale('/');
  expect(page).toContain('Total 1,000,000,000.00 400,000,000.00 200,000,000.00');
  expect(page).toContain('Total 150,000,000.00 250,000,000.00');
});

test('a week with paper totals and a count is flagged in both their returns, until one is reversed', async ({
  office,
  books,
}) => {
  await ok(books.rule());
  const week = await ok(books.paper('GRACE', '2026-12-13', { Tithe: 10_00 }));
  await ok(books.paper('GRACE', '2026-12-27', { Tithe: 20_00 }));
  await books.cash('2026-12-20', { Tithe: 5_00 });
  await books.cash('2027-01-02', { Tithe: 20_00 });
  await ok(books.sign('2026-12', 'grace', 'GRACE', { doubled_reason: 'A watchnight service' }));
  await books.cash('2026-12-13', { Tithe: 10_00 });
  const flagged = async (month) => (await books.read(month)).doubled_weeks.map(({ from }) => from);
  for (const month of ['2026-12', '2027-01'])
    expect(await flagged(month)).toEqual(['2026-12-13', '2026-12-27']);
  await ok(books.paper('GRACE', '2026-12-06', { Tithe: 1_00 }));
  expect((await books.read('2027-01')).paper_weeks.map(({ sunday }) => sunday)).toEqual([
    '2026-12-06',
    '2026-12-13',
    '2026-12-27',
  ]);
  await ok(
    office.as('district').post(`church/paper-weeks/${week._id}/reverse`, { reason: 'Counted' }),
  );
  expect(await flagged('2026-12')).toEqual(['2026-12-27']);
});
