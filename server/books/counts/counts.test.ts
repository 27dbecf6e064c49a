import { expect } from 'vitest';
import { readPdf } from '#server/testing/read-pdf.ts';
import { MEMBER_EMAIL, MEMBER_PHONE, ok } from '#server/testing/test-accounts.ts';
import { csvOf, GIFTS, refusal, total } from '#server/testing/test-church.ts';
import { cashOf, COUNTS, test } from '#server/testing/test-counts.ts';
import { closeBooks } from '../core/closings.ts';
import { purgeGiverMarks, rollUpTotals } from '../core/roll-up-totals.ts';

const givenIn = async (client, query) =>
  (await client.read(`${GIFTS}/report?${query}`)).currencies[0].total.giving_minor;
const textOf = async (client, path) => (await readPdf(await client.read(path))).join(' ');

test('three envelopes of one giver are three lines and 30.00 everywhere, with one receipt (case 13)', async ({
  app,
  office,
  counting,
  users,
}) => {
  const [grace, member] = [office.as('grace'), office.as('member')];
  const { members } = await office.as('counter').read(`${COUNTS}/kit`);
  const { _id: person_id, name } = members.find(({ number }) => number === '101');
  const signed = await ok(
    counting.save(
      counting.sheet([
        counting.line('envelope', 1000, { member_number: ' 1 01' }),
        counting.line('envelope', 1000, { member_number: '101' }),
        counting.line('envelope', 1000, { person_id, name: 'Somebody else' }),
      ]),
    ),
  );
  expect(signed.lines.map((line) => line.name)).toEqual([name, name, name]);
  expect([await grace.list(GIFTS), await counting.inHand()]).toEqual([[], 0]);
  expect(await grace.notices('count_waiting')).toHaveLength(1);

  const count = await ok(counting.confirm(signed));
  expect(count).toMatchObject({
    status: 'confirmed',
    giving_minor: 3000,
    second: { name: 'Comfort Adjei' },
  });
  for (const rows of [await grace.list(GIFTS), await member.list('member/transactions')])
    expect(rows.map((row) => row.total_minor)).toEqual([1000, 1000, 1000]);
  expect(await givenIn(office.as('hq'), 'method=cash')).toBe(3000);
  expect((await grace.read('church/dashboard/stats')).currencies[0].today.current).toMatchObject({
    gift_count: 3,
    giving_minor: 3000,
  });
  expect(await counting.inHand()).toBe(3000);
  expect(await textOf(member, 'member/statement?year=2027')).toMatch(/Given GH₵\s?30\.00/u);
  const sheet = await textOf(grace, `${COUNTS}/${count._id}/download`);
  expect(sheet.match(/Envelope Tithe 10\.00/gu)).toHaveLength(3);
  expect(sheet).toMatch(/Total given GH₵\s?30\.00.*Isaac Quaye.*Comfort Adjei/su);
  expect(await textOf(grace, `${COUNTS}/${count._id}/download?what=receipts`)).toMatch(
    /Total GH₵\s?30\.00/u,
  );

  expect(await users.inbox(MEMBER_EMAIL)).toEqual([
    expect.stringMatching(/received your gift of GH₵\s?30\.00/u),
  ]);
  expect(await users.inbox(MEMBER_PHONE)).toEqual([]);
  expect(await member.notices('gift_received')).toHaveLength(1);
  expect(
    await app.rows(
      `select action from audit_entries where subject_id = '${count._id}' order by action`,
    ),
  ).toEqual(['confirmed', 'created', 'signed'].map((verb) => ({ action: `count.${verb}` })));
});

test('every kind of line is posted by its method, and a difference moves the cash but not the giving', async ({
  app,
  office,
  counting,
  users,
}) => {
  await app.rows("update churches set subaccount_code = null where code = 'GRACE'");
  await ok(office.as('grace').put(`${COUNTS}/settings`, { receipts_by_sms: true }));
  const [{ person_id }] = await app.rows(
    `select person_id from roll_entries where church_id = '${office.ids.BETHEL}' limit 1`,
  );
  const count = await counting.posted(
    [
      counting.line('envelope', 5000, { member_number: '103' }),
      counting.line('envelope', 700, { name: 'Ɔsɛe Müller', member_number: '9999' }),
      counting.line('envelope', 300, { person_id, name: 'From another roll' }),
      counting.line('loose', 12_345, {}, 'Offering'),
      counting.line('cheque', 20_000, { name: 'Adom Ltd', reference: '000123' }, 'Missions'),
      counting.line('wallet', 4000, { reference: '5501' }),
    ],
    { cash: cashOf(18_145), difference_reason: 'An envelope held 2.00 less' },
  );
  expect(count).toMatchObject({
    giving_minor: 42_345,
    difference_minor: -200,
    to_bank_minor: 38_145,
  });
  expect(count.lines.map((line) => line.person_id !== undefined)).toEqual([
    true,
    false,
    false,
    false,
    false,
    false,
  ]);
  expect(count.lines[2].name).toBe('From another roll');
  expect(await app.balances()).toEqual({
    cash_in_hand: 38_145,
    cash_differences: 200,
    own_accounts: 4000,
    'giving Tithe': -10_000,
    'giving Offering': -12_345,
    'giving Missions': -20_000,
  });
  const [{ rows }] = (await office.as('grace').read(`${GIFTS}/report?group_by=method`)).currencies;
  expect(Object.fromEntries(rows.map((row) => [row.key, row.giving_minor]))).toEqual({
    cash: 18_345,
    cheque: 20_000,
    wallet_transfer: 4000,
  });
  expect(await users.inbox('+233240002002')).toEqual([
    expect.stringMatching(/receipt for Efua Boateng\. \S+\/r\/\w+$/u),
  ]);
  expect(app.world.sms).toHaveLength(1);
});

test('a count keeps its own day in every list and export, at any hour and in any zone (case 11)', async ({
  app,
  office,
  counting,
}) => {
  await app.rows("update churches set time_zone = 'Pacific/Kiritimati' where code = 'GRACE'");
  app.setTime('2026-07-25T10:30Z');
  const count = await counting.posted([counting.line('envelope', 1000, { member_number: '101' })], {
    day: '2026-07-26',
  });
  expect(await refusal(counting.save(counting.sheet(undefined, { day: '2026-07-27' })))).toBe(
    'day_in_future day',
  );
  app.setTime('2026-07-27T02:00Z');
  const grace = office.as('grace');
  expect(await grace.list(`${COUNTS}?from=2026-07-26&to=2026-07-26`)).toMatchObject([
    { day: '2026-07-26', posted_day: '2026-07-26' },
  ]);
  expect(await givenIn(grace, 'from=2026-07-26&to=2026-07-26')).toBe(1000);
  for (const [client, path] of [
    [grace, COUNTS],
    [grace, GIFTS],
    [grace, 'church/cash'],
    [office.as('member'), 'member/transactions'],
  ])
    expect((await csvOf(client.get(`${path}/export/all`))).at(-1).Date, path).toBe('26-07-2026');
  expect(await textOf(grace, `${COUNTS}/${count._id}/download`)).toContain('Date 26-07-2026');
});

test('a reversal undoes a count with new entries, and a closed month does not change', async ({
  app,
  office,
  counting,
  users,
}) => {
  const [grace, member] = [office.as('grace'), office.as('member')];
  const envelope = [counting.line('envelope', 5000, { member_number: '101' })];
  const december = await counting.posted(envelope, {
    day: '2026-12-27',
    cash: cashOf(5100),
    difference_reason: 'A stray coin',
  });
  expect(await refusal(counting.reverse(december, 'counter'))).toBe('forbidden');
  await closeBooks(app.ctx.db, office.ids.GRACE, '2026-12-31');
  const late = await counting.posted([counting.line('envelope', 700, { member_number: '101' })], {
    day: '2026-12-20',
  });
  expect(late).toMatchObject({ day: '2026-12-20', posted_day: '2027-01-01' });

  for (let times = 0; times < 2; times += 1)
    expect(await ok(counting.reverse(december))).toMatchObject({
      status: 'reversed',
      reversal: { reason: 'Counted twice' },
    });
  expect([await givenIn(grace, 'to=2026-12-31'), await givenIn(grace, 'from=2027-01-01')]).toEqual([
    5000, -4300,
  ]);
  expect(await app.balances()).toEqual({
    cash_in_hand: 700,
    cash_differences: 0,
    'giving Tithe': -700,
  });
  expect(await textOf(member, 'member/statement?year=2026')).toMatch(/Given GH₵\s?7\.00/u);
  expect(await users.inbox(MEMBER_EMAIL)).toEqual([expect.stringContaining('7.00')]);
  expect(await member.notices('gift_reversed')).toHaveLength(1);
  expect(await office.as('counter').notices('count_reversed')).toHaveLength(1);
  expect(await refusal(office.refund('grace', { _id: late.lines[0].gift_id }, 100))).not.toBe('ok');
});

test('a giver in a very late count is counted once, though the marks of that week are forgotten', async ({
  app,
  counting,
}) => {
  for (let counted = 0; counted < 2; counted += 1) {
    await counting.posted([counting.line('envelope', 100, { member_number: '101' })], {
      day: '2026-08-02',
    });
    await rollUpTotals(app.ctx);
    await purgeGiverMarks(app.ctx);
  }
  expect(await app.rows('select distinct giver_count from ledger_givers')).toEqual([
    { giver_count: 1 },
  ]);
});

test('levels above see counts without drafts or names, and cannot touch them; other churches see nothing', async ({
  app,
  office,
  counting,
}) => {
  const named = [counting.line('envelope', 1000, { name: 'Efua Named' })];
  const count = await counting.posted(named);
  const waiting = await ok(counting.save(counting.sheet(named)));
  await ok(counting.save(counting.sheet(named, { signed: false })));
  const [district, bethel] = [office.as('district'), office.as('bethel')];
  const at = { church_id: office.ids.GRACE };

  expect(total(await district.list(COUNTS), 'giving_minor')).toBe(2000);
  expect(await office.as('counter').list(COUNTS)).toHaveLength(3);
  expect(JSON.stringify(await district.read(`${COUNTS}/${count._id}`))).not.toContain('Efua');
  expect(await textOf(district, `${COUNTS}/${count._id}/download`)).not.toContain('Efua');
  expect(await refusal(district.get(`${COUNTS}/${count._id}/download?what=receipts`))).toBe(
    'forbidden',
  );
  await office.hire('grace', 'teller', 'counter');
  const nameIn = async ({ _id }) =>
    (await office.as('teller').read(`${COUNTS}/${_id}`)).lines[0].name;
  expect([await nameIn(count), await nameIn(waiting)]).toEqual([undefined, 'Efua Named']);

  const attempts = (role) => [
    counting.confirm(waiting, role),
    counting.reverse(count, role),
    counting.save(counting.sheet(named, at), undefined, role),
    office.as(role).send('DELETE', `${COUNTS}/${waiting._id}`),
    office.as(role).get(`${COUNTS}/kit?church_id=${at.church_id}`),
    office.as(role).get(`church/cash?church_id=${at.church_id}`),
  ];
  expect(await bethel.list(COUNTS)).toEqual([]);
  for (const answer of await Promise.all(attempts('district')))
    expect(answer.body.code).toBe('not_own_church');
  for (const answer of await Promise.all(attempts('bethel'))) expect(answer.status).toBe(404);
  expect(await refusal(counting.save(counting.sheet(), waiting._id, 'bethel'))).toBe(
    'count_not_found',
  );
  expect(await app.count("counts where status = 'submitted'")).toBe(1);
});
