import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { refusal } from '#server/testing/test-church.ts';
import { percents, RETURNS, sharesOf, test } from '#server/testing/test-returns.ts';

test('only headquarters sets rules, which must sum to 100, not overlap, and leave signed months alone', async ({
  app,
  office,
  books,
}) => {
  const [first, second] = [randomUUID(), randomUUID()];
  const rules = async () =>
    (await office.as('grace').list('church/share-rules')).map(
      (rule) => `${rule.from_month} ${rule.to_month}`,
    );
  expect(await refusal(books.rule({}, first, 'area'))).toBe('headquarters_only');
  expect(await refusal(books.rule({ church_id: office.ids.HQ }, first, 'area'))).toBe(
    'church_not_found church_id',
  );
  expect((await books.rule({ default_shares: percents(50, 20, 15, 14.5) })).body).toMatchObject({
    code: 'shares_not_whole',
    message: 'default_shares: The shares add up to 99.5%, not 100%',
  });
  const typed = (id, shares) => ({ type_shares: [{ offering_type_id: id, ...shares }] });
  expect(await refusal(books.rule(typed(app.typeId('Tithe'), percents(50, 50, 1, 0))))).toBe(
    'shares_not_whole type_shares.0',
  );
  expect(
    await refusal(books.rule(typed(app.typeId('Building fund'), percents(100, 0, 0, 0)))),
  ).toMatch('offering_type_not_accepted');
  expect(await refusal(books.rule({ to_month: '2026-11' }))).toBe('end_before_start to_month');

  await ok(books.rule({}, first));
  await ok(books.rule({}, first));
  expect((await books.rule({ from_month: '2027-02' })).body.message).toBe(
    'from_month: Another rule holds from 2026-12 on',
  );
  expect(await refusal(books.rule({ from_month: '2026-01', to_month: '2026-12' }))).toBe(
    'rules_overlap to_month',
  );
  expect(await refusal(books.rule({ end_previous: true }))).toBe('rules_overlap from_month');
  expect(await refusal(books.rule({ note: 'Later', version: 'old' }, first))).toBe('stale_edit');

  await books.cash('2026-12-06', { Tithe: 100_00 });
  await ok(books.sign('2026-12'));
  const remove = (id) => office.as('hq').send('DELETE', `church/share-rules/${id}`);
  expect(await refusal(books.rule({ note: 'With no version' }, first))).toBe('stale_edit');
  const [{ version }] = await office.as('hq').list('church/share-rules');
  for (const refused of [
    () => books.rule({ fee_basis: 'after_fees', version }, first),
    () => books.rule({ from_month: '2027-01', version }, first),
    () => books.rule({ from_month: '2026-10', to_month: '2026-11' }),
    () => remove(first),
  ])
    expect(await refusal(refused())).toBe('rule_in_use');
  await ok(books.rule({ from_month: '2027-01', type_shares: [], end_previous: true }, second));
  expect(await rules()).toEqual(['2027-01 null', '2026-12 2026-12']);
  await books.cash('2027-01-03', { Tithe: 100_00 });
  expect(sharesOf((await books.read('2026-12')).total)).toEqual([40_00, 20_00, 15_00, 25_00]);
  expect(sharesOf((await books.read('2027-01')).total)).toEqual([90_00, 10_00, 0, 0]);
  await ok(remove(second));
  expect(await rules()).toEqual(['2026-12 null']);
  expect(await app.count("audit_entries where action like 'share_rule.%'")).toBe(5);
});

test('a return fills itself by week, shares 100.01 exactly, and once signed leaves late counts and refunds to the next', async ({
  app,
  office,
  books,
}) => {
  await ok(books.rule());
  await books.cash('2026-12-06', { Tithe: 60_00, 'Building fund': 50_00 });
  await books.cash('2026-12-13', { Tithe: 40_01 });
  app.setTime('2026-12-28T10:00Z');
  const gift = await office.paid({ lines: app.lines({ Offering: 200_00 }) }, 'member');
  app.setTime('2026-12-31T23:59Z');
  expect(await refusal(books.sign('2026-12'))).toBe('month_not_ended');
  app.setTime('2027-01-04T10:00Z');

  await books.count('2026-12-20', { Tithe: 7_00 });
  const draft = await books.read('2026-12');
  expect(draft).toMatchObject({
    status: 'due',
    unconfirmed_counts: 1,
    from: '2026-12-01',
    to: '2026-12-31',
    may: { sign: true, send_back: false },
  });
  expect(
    draft.weeks.map((week) => [week.from.slice(8), week.cash_minor, week.online_minor]),
  ).toEqual([
    ['01', 0, 0],
    ['06', 110_00, 0],
    ['13', 40_01, 0],
    ['20', 0, 0],
    ['27', 0, 200_00],
  ]);
  expect(draft.types.map((type) => [type.name, ...sharesOf(type)])).toEqual([
    ['Tithe', 40_01, 20_00, 15_00, 25_00],
    ['Offering', 180_00, 20_00, 0, 0],
    ['Building fund', 45_00, 5_00, 0, 0],
  ]);
  expect(await refusal(books.sign('2026-12', 'counter'))).toBe('forbidden');
  expect(await refusal(books.sign('2026-12', 'bethel'))).toBe('church_not_found church_id');
  expect(await refusal(books.sign('2026-12', 'district'))).toBe('assembly_signs');
  expect(await refusal(books.sign('2026-12', 'grace', 'GRACE', { version: 'other' }))).toBe(
    'return_changed',
  );
  const sign = () => ok(books.sign('2026-12', 'grace', 'GRACE', { version: draft.version }));
  await Promise.all([sign(), sign()]);

  await books.cash('2026-12-27', { Tithe: 10_00 });
  await office.refunded('grace', gift, 200_00);
  expect(await books.read('2026-12')).toMatchObject({
    status: 'signed',
    weeks: draft.weeks,
    types: draft.types,
    signed: { by: 'Comfort Adjei' },
  });
  for (const year of [2026, 2027]) {
    const [statement] = await readPdf(
      await office.as('member').read(`member/statement?year=${year}`),
    );
    expect(statement).toMatch(/Given GH₵ ?0\.00/u);
    expect(statement).not.toContain('-200.00');
  }
  const january = await books.read('2027-01');
  expect(january).toMatchObject({
    status: 'open',
    corrections: { cash_minor: 10_00, online_minor: -200_00 },
  });
  expect(sharesOf(january.total)).toEqual([-176_00, -18_00, 1_50, 2_50]);
  expect(await office.as('grace').list(RETURNS)).toMatchObject([
    { month: '2027-01', giving_minor: -190_00, due_minor: null },
    { month: '2026-12', giving_minor: 350_01, due_minor: 85_00 },
  ]);
  const [page] = await readPdf(await office.as('grace').read(`${RETURNS}/2026-12/pdf?language=de`));
  for (const text of [
    'Monatsbericht: Dezember 2026',
    'Comfort Adjei',
    '45.00 (Madina District)',
    '06-12-2026 – 12-12-2026 110.00 0.00 110.00',
    '100.01 40.01 20.00 15.00 25.00',
  ])
    expect(page).toContain(text);
  expect((await readPdf(await office.as('grace').read(`${RETURNS}/2027-01/pdf`)))[0]).toContain(
    'Not signed off',
  );
});

test('a month can close on the first Sunday, and be shared after the fees that givers did not cover', async ({
  app,
  office,
  books,
}) => {
  await ok(books.rule({ closing: 'first_sunday', fee_basis: 'after_fees' }));
  await office.paid({ lines: app.lines({ Tithe: 700_00, Missions: 300_00 }) });
  await office.paid({ lines: app.lines({ Tithe: 70_00, Missions: 30_00 }), cover_fee: true });
  expect(await refusal(books.sign('2026-12'))).toBe('month_not_ended');
  app.setTime('2027-01-04T00:10Z');
  await ok(books.sign('2026-12'));
  const { to, weeks, types, total } = await books.read('2026-12');
  expect([to, weeks.at(-1).from, weeks.at(-1).online_minor]).toEqual([
    '2027-01-03',
    '2027-01-03',
    1100_00,
  ]);
  const { currencies } = await office.as('grace').read('church/transactions/report');
  expect(total.shared_minor).toBe(currencies[0].total.net_minor);
  expect(types.map((type) => type.fees_minor)).toEqual([13_65, 5_85]);
  expect(sharesOf(types[0])).toEqual([302_54, 151_27, 113_45, 189_09]);
  expect((await books.read('2027-01')).from).toBe('2027-01-04');
});

test('returns are signed in order, and one that is sent back opens its month again', async ({
  app,
  office,
  books,
}) => {
  await ok(books.rule({ from_month: '2026-09' }));
  await books.cash('2026-10-04', { Tithe: 100_00 });
  expect(await refusal(books.sign('2026-09'))).toBe('return_not_found month');
  expect(await refusal(books.sign('2026-12'))).toBe('earlier_return_open');
  await ok(books.sign('2026-10'));
  expect((await books.read('2026-12')).waits_for).toBe('2026-11');
  await ok(books.sign('2026-11'));
  expect(await refusal(books.sendBack('2026-11', 'grace'))).toBe('level_above_only');
  expect(await refusal(books.sendBack('2026-12'))).toBe('return_not_signed');
  expect(await refusal(books.sendBack('2026-10'))).toBe('later_return_signed');
  await ok(books.sendBack('2026-11'));
  await ok(books.sendBack('2026-10', 'hq'));
  expect(await books.read('2026-10')).toMatchObject({
    status: 'sent_back',
    signed: null,
    sent_back: { by: 'Samuel Darko', reason: 'A Sunday is missing' },
  });
  expect((await books.overview('2026-10', 'HQ')).total).toMatchObject({
    expected_count: 1,
    signed_count: 0,
    sent_back_count: 1,
    giving_minor: 0,
  });
  expect((await books.balances('GRACE')).total.due_minor).toBe(0);
  expect(await office.as('grace').notices('return_sent_back')).toHaveLength(2);

  await books.cash('2026-10-11', { Tithe: 50_00 });
  await ok(books.sign('2026-10'));
  expect((await books.read('2026-10')).weeks[2].cash_minor).toBe(50_00);
  expect((await books.balances('GRACE')).total.due_minor).toBe(90_00);

  for (const [breaking, mending, rule] of [
    [
      'update return_lines set cash_minor = 0, online_minor = cash_minor',
      'update return_lines set online_minor = 0, cash_minor = online_minor',
      /^Every signed return/,
    ],
    [
      "update share_rules set from_month = '2026-11'",
      "update share_rules set from_month = '2026-09'",
      /^Every share/,
    ],
    [
      'update ledger_closings set closed_through = closed_through - 1',
      'update ledger_closings set closed_through = closed_through + 1',
      /follow each other/,
    ],
    [
      'update share_accounts set paid_minor = 1',
      'update share_accounts set paid_minor = 0',
      /^What each assembly owes/,
    ],
  ] as const) {
    await app.rows(breaking);
    expect(await app.brokenRules()).toEqual([expect.stringMatching(rule)]);
    await app.rows(mending);
  }
});
