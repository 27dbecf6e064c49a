import { randomUUID } from 'node:crypto';

import { expect } from 'vitest';

import { DAY_MS } from '#common/durations.ts';

import { readPdf } from '../../testing/read-pdf.ts';
import { MEMBER_EMAIL, MEMBER_PHONE, ok, PASSWORD } from '../../testing/test-accounts.ts';
import { csvOf, GIFTS, refusal, total } from '../../testing/test-church.ts';
import { cashOf, COUNTS, PIN, test } from '../../testing/test-counts.ts';
import { closeBooks } from '../ledger/closings.ts';
import { forgetGiverMarks, rollUpTotals } from '../ledger/roll-up-totals.ts';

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
    expect.stringMatching(/GHS 50\.00 on 03-01-2027/u),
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

test('a count that is sent or confirmed many times, at once and late, is stored and posted once', async ({
  app,
  counting,
  office,
}) => {
  const [id, edit] = [randomUUID(), randomUUID()];
  const early = counting.sheet([counting.line('loose', 100)], {
    signed: false,
    version: '',
    edit: { _id: edit, revision: 1 },
  });
  const body = counting.sheet(undefined, { version: '', edit: { _id: edit, revision: 2 } });
  await office.as('counter').list(COUNTS);
  await office.as('grace').list(COUNTS);
  const [signed] = await Promise.all([1, 2, 3].map(() => ok(counting.save(body, id))));
  expect(await ok(counting.save(early, id))).toEqual(signed);
  await Promise.all([
    ok(counting.confirm(signed)),
    ok(counting.confirm(signed)),
    ok(counting.save(body, id)),
  ]);
  for (const again of [early, body, { ...body, edit: undefined }])
    expect((await ok(counting.save(again, id))).status).toBe('confirmed');
  expect([await app.count('counts'), await app.count('gifts'), await counting.inHand()]).toEqual([
    1, 1, 10_000,
  ]);
  expect(await refusal(counting.save(counting.sheet([counting.line('loose', 1)]), id))).toBe(
    'count_locked',
  );
  expect(await refusal(office.as('grace').send('DELETE', `${COUNTS}/${id}`))).toBe('count_locked');
});

test('one person cannot give both signatures, and a change needs the first one again', async ({
  counting,
  office,
}) => {
  const first = await ok(counting.save(counting.sheet()));
  expect(await refusal(counting.confirm(first, 'counter'))).toBe('same_signer');
  expect((await ok(counting.save(counting.sheet(), first._id, 'grace'))).first.name).toBe(
    'Isaac Quaye',
  );

  const more = counting.sheet([counting.line('loose', 20_000)], { version: first.version });
  const changed = await ok(counting.save({ ...more, signed: false }, first._id, 'grace'));
  expect(changed).toMatchObject({ status: 'draft', first: null });
  expect(await refusal(counting.confirm(first))).toBe('stale_edit');
  expect(await refusal(counting.confirm(changed))).toBe('count_not_signed');
  expect(
    await refusal(counting.save(counting.sheet(undefined, { version: first.version }), first._id)),
  ).toBe('stale_edit');

  const again = await ok(counting.save(more, first._id, 'grace'));
  expect(await refusal(counting.confirm(again))).toBe('same_signer');
  expect(await ok(counting.confirm(again, 'counter'))).toMatchObject({
    status: 'confirmed',
    giving_minor: 20_000,
  });

  const never = await ok(counting.save(counting.sheet([], { signed: false })));
  const once = await ok(counting.save(counting.sheet()));
  for (const { _id } of [never, once])
    await ok(office.as('counter').send('DELETE', `${COUNTS}/${_id}`));
  expect((await office.as('grace').list(COUNTS)).map((row) => row.status).sort()).toEqual([
    'confirmed',
    'withdrawn',
  ]);
  expect(await refusal(counting.confirm(once))).toBe('count_not_signed');
});

test('a count that cannot be signed is refused with the cause, and its draft stays', async ({
  app,
  counting,
}) => {
  const { line, sheet } = counting;
  const draft = await ok(counting.save(sheet(undefined, { signed: false, cash: [] })));
  const wallet = (reference) => line('wallet', 500, { reference });
  const cases = [
    [sheet(undefined, { day: '2027-01-04' }), 'day_in_future day'],
    [sheet(undefined, { day: '2025-01-03' }), 'day_too_old day'],
    [sheet([]), 'count_empty lines'],
    [
      sheet(undefined, { cash: cashOf(9900), difference_reason: ' ' }),
      'difference_unexplained difference_reason',
    ],
    [sheet([wallet('AB-1'), wallet(' ab1')]), 'wallet_id_used lines.1.reference'],
    [sheet([wallet('--')]), 'invalid_request lines.0.reference'],
    [sheet([line('envelope', 100)]), 'invalid_request lines.0.name'],
    [sheet([line('cheque', 10 ** 12)]), 'amount_too_large lines.0.amount_minor'],
    [
      sheet([line('loose', 100, { offering_type_id: randomUUID() })]),
      'offering_type_not_accepted lines.0.offering_type_id',
    ],
    [sheet(undefined, { replaces_id: randomUUID() }), 'count_not_found replaces_id'],
  ];
  for (const [body, expected] of cases)
    expect(await refusal(counting.save(body, draft._id))).toBe(expected);
  expect(await app.rows('select status, version from counts')).toEqual([
    { status: 'draft', version: draft.version },
  ]);
});

test("a wallet's transaction id counts once in a church, and a payout is warned of", async ({
  office,
  counting,
}) => {
  const wallet = (reference, minor = 500) => counting.line('wallet', minor, { reference });
  const count = await counting.posted([wallet('7788 99')]);
  const again = counting.sheet([wallet('778899')]);
  expect(await refusal(counting.save(again))).toBe('wallet_id_used lines.0.reference');
  expect((await office.as('counter').read(`${COUNTS}/kit`)).wallet_ids).toEqual(['778899']);
  expect(await office.as('grace').list(`${COUNTS}?q=7788-99`)).toMatchObject([{ _id: count._id }]);
  await ok(counting.save(again, undefined, 'bethel'));
  await ok(counting.reverse(count));
  await ok(counting.save(again));

  await office.paid();
  const { net_minor } = await office.settle();
  const { lines } = await ok(
    counting.save(counting.sheet([wallet('1', net_minor), wallet('2', net_minor + 1)])),
  );
  expect(lines.map((line) => line.like_settlement)).toEqual([true, undefined]);
});

test('a PIN confirms on the same phone, sealed to that very sheet, and a wrong one loses nothing', async ({
  app,
  office,
  counting,
}) => {
  const grace = office.as('grace');
  expect(await refusal(grace.put(`${COUNTS}/pin`, { pin: '123456', password: PASSWORD }))).toBe(
    'easy_pin pin',
  );
  expect(await refusal(grace.put(`${COUNTS}/pin`, { pin: PIN, password: 'guess' }))).toBe(
    'wrong_password password',
  );
  const [second, own, outsider] = [
    await counting.setPin(),
    await counting.setPin('counter'),
    await counting.setPin('bethel'),
  ];
  async function offline(user, { pin = PIN, changes = {} } = {}) {
    const [id, body] = [randomUUID(), counting.sheet()];
    const sent = {
      ...body,
      ...changes,
      second: await counting.sealed(id, body, user, pin),
      edit: { _id: id, revision: 1 },
    };
    await ok(counting.save(sent, id));
    return ok(counting.save(sent, id));
  }
  expect(await offline(second)).toMatchObject({
    status: 'confirmed',
    by_pin: true,
    second: { _id: second },
  });
  expect(await grace.notices('count_pin_used')).toHaveLength(1);

  const waiting = (pin_refused) => ({ status: 'submitted', pin_refused });
  expect(await offline(own)).toMatchObject(waiting('same_signer'));
  expect(await offline(outsider)).toMatchObject(waiting('not_a_counter'));
  expect(
    await offline(second, { changes: counting.sheet([counting.line('loose', 5000)]) }),
  ).toMatchObject(waiting('wrong_pin'));
  const count = await offline(second, { pin: '000001' });
  expect(count).toMatchObject(waiting('wrong_pin'));

  const byPin = (pin) => refusal(counting.confirm(count, 'counter', { user_id: second, pin }));
  for (let tries = 1; tries < 5; tries += 1)
    expect(await byPin('000002')).toBe('wrong_pin second.pin');
  expect(await byPin(PIN)).toBe('too_many_tries second.pin');
  app.pass(DAY_MS);
  expect(await byPin(PIN)).toBe('ok');
  expect(await counting.inHand()).toBe(20_000);

  await ok(office.as('counter').post('auth/account/close', { password: PASSWORD }));
  expect(await app.count('count_pins')).toBe(2);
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
    await forgetGiverMarks(app.ctx);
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
