import { expect } from 'vitest';
import { ok } from '#server/testing/test-accounts.ts';
import { csvOf, GIFTS } from '#server/testing/test-church.ts';
import { BY_SAVED_CARD } from '#server/testing/test-member.ts';
import { ROLL } from '#server/testing/test-roll.ts';
import { test } from '#server/testing/test-ussd.ts';
import { dialCorrelationIdOf } from '../core/gift-store.ts';

const HISTORY = 'member/transactions';
const send = (client, request) => ok(client.post('give/initialize', request));

/** When the outbox gets through, among the steps of dialling. */
const MOMENTS = [
  'before dialling',
  'before confirming',
  'before the prompt',
  'before approving',
  'after paying',
];

test("a split gift with its fee is one gift, one charge and the member's, whenever the outbox arrives", async ({
  app,
  ussd,
  office,
}) => {
  const member = office.as('member');
  for (const [index, moment] of MOMENTS.entries()) {
    const msisdn = `23324555300${index}`;
    const request = app.gift({
      lines: app.lines({ Tithe: 7000, Missions: 3050 }),
      cover_fee: true,
      total_minor: 10_250,
      note: moment,
      giver_present: index > 1,
    });
    const arrive = (now) => now === moment && send(member, request);

    await arrive('before dialling');
    const call = await ussd.dial(ussd.tied(request, { feeMinor: 200 }), { msisdn, twice: true });
    expect(call.screen).toBe(
      'Give GHS 102.50 to Grace Assembly, Madina?\nTithe 70.00\nMissions 30.50\nFee 2.00\n1. Confirm\n2. Cancel',
    );
    await arrive('before confirming');
    await call.enter(1);
    await arrive('before the prompt');
    await ussd.later();
    await arrive('before approving');
    await ussd.answer();
    await arrive('after paying');

    expect(await send(member, { ...request, giver_present: true }), moment).toMatchObject({
      status: 'success',
    });
    expect((await ussd.dial(ussd.tied(request, { feeMinor: 200 }))).screen).toMatch(/already paid/);
    expect(app.world.transactions, moment).toHaveLength(index + 1);
    expect(app.world.transactions.at(-1).wallet.phone, moment).toBe(`0${msisdn.slice(3)}`);
    expect(ussd.sms(msisdn), moment).toEqual([
      expect.stringContaining('received your gift of GHS 100.50'),
    ]);
  }

  expect((await member.list(HISTORY)).map((gift) => gift.note).toReversed()).toEqual(MOMENTS);
  expect(await office.as('grace').list(`${GIFTS}?channel=ussd`)).toHaveLength(5);
  expect(await app.count('gifts')).toBe(5);
  expect(await app.balances()).toMatchObject({
    'giving Tithe': -35_000,
    'giving Missions': -15_250,
    covered_fees: -1000,
  });
});

test('dialling beside a live prompt adds none, and after a failure tries the same gift', async ({
  app,
  ussd,
}) => {
  const request = app.gift();
  const reading = await ussd.dial(ussd.tied(request));
  await app.give(request);
  expect(await reading.enter(1)).toMatch(/already being paid/);
  expect((await ussd.dial(ussd.tied(request))).screen).toMatch(/already being paid/);

  await ussd.answer('decline');
  await ussd.confirm(ussd.tied(request));
  // Try again was tapped with no network, and arrives now.
  await app.give({ ...request, attempt: 2 });
  await ussd.answer('decline');
  await app.give({ ...request, attempt: 3 });
  await ussd.answer();
  expect(app.world.transactions.map((each) => each.status)).toEqual([
    'failed',
    'failed',
    'success',
  ]);
  expect(await app.rows('select status, channel from gifts')).toEqual([
    { status: 'success', channel: 'app' },
  ]);
});

test('a saved card is not charged for a gift that was dialled', async ({ app, ussd, office }) => {
  const member = office.as('member');
  await member.saveCard();
  const request = app.gift({ method: BY_SAVED_CARD, giver_present: false });
  await (await ussd.dial(ussd.tied(request))).enter(1);
  await send(member, request);
  await ussd.later();
  await ussd.answer();
  expect(app.world.transactions.map((each) => each.channel)).toEqual(['card', 'mobile_money']);
});

test('a cancellation finds the dialled gift and leaves it paid; one that comes first bars the dial', async ({
  app,
  ussd,
  office,
}) => {
  const member = office.as('member');
  const [paid, barred] = [app.gift(), app.gift()];
  await ussd.confirm(ussd.tied(paid));
  await ussd.answer();
  expect(await ok(member.post('give/cancel', { gift_id: paid.gift_id }))).toMatchObject({
    status: 'success',
  });
  expect(await member.list(HISTORY)).toHaveLength(1);

  const reading = await ussd.dial(ussd.tied(barred));
  await ok(member.post('give/cancel', { gift_id: barred.gift_id }));
  expect(await reading.enter(1)).toMatch(/was cancelled/);
  expect(await app.count('gifts')).toBe(1);
});

test("a guest's cancellation brings their member number, and a merged number leads to the one who was kept", async ({
  app,
  ussd,
  office,
}) => {
  const grace = office.as('grace');
  const kept = await ok(grace.post(ROLL, { name: 'Kwame Osei', member_number: '900' }));
  const gone = await ok(grace.post(ROLL, { name: 'K. Osei', member_number: '901' }));
  await ok(grace.post(`${ROLL}/${kept._id}/merge`, { other_id: gone._id }));

  const request = app.gift({ giver: { member_number: '901' }, note: 'For June' });
  for (const choices of [ussd.tied(request), [ussd.grace, 1, 20, 901]]) {
    await ussd.confirm(choices);
    await ussd.answer();
  }
  expect((await ok(app.post('give/cancel', request))).status).toBe('success');
  expect(await csvOf(grace.get(`${GIFTS}/export/all`))).toMatchObject(
    ['', 'For June'].map((Note) => ({
      'Given by': 'Kwame Osei',
      'Member number': '900',
      Channel: 'USSD',
      Note,
    })),
  );
  expect(await grace.list(`${ROLL}/${kept._id}/gifts`)).toHaveLength(2);

  const unsound = app.gift({ giver: { name: 7 }, note: 'x'.repeat(5000) });
  expect((await ok(app.post('give/cancel', unsound))).status).toBe('cancelled');
});

test("a guest's details follow, anonymity holds from the start, and a type that closed meanwhile stops nothing", async ({
  app,
  ussd,
  office,
}) => {
  const requests = [
    { giver: { name: 'Esi' } },
    { giver: { member_number: '103' } },
    { anonymous: true },
  ].map(app.gift);
  for (const request of requests) {
    await ussd.confirm(ussd.tied(request));
    await ussd.answer();
  }
  const givers = async () =>
    (await office.as('grace').list(GIFTS)).map((gift) => gift.giver).toReversed();
  expect(await givers()).toMatchObject([{ name: null }, { is_member: false }, null]);

  await app.rows("update offering_types set archived_at = now() where names->>'en' = 'Tithe'");
  for (const request of requests) expect((await app.give(request)).status).toBe('success');
  expect(await givers()).toMatchObject([
    { name: 'Esi' },
    { member_number: '103', is_member: true },
    null,
  ]);
  expect((await ussd.dial(ussd.tied(app.gift()))).screen).toMatch(/cannot be paid this way/);
});

test('the fee is never more than was shown, and the string carries the language', async ({
  app,
  ussd,
  office,
}) => {
  const request = app.gift({ cover_fee: true, total_minor: 5500 });
  const screenWith = async (changes) => (await ussd.dial(ussd.tied(request, changes))).screen;
  expect(await screenWith({ feeMinor: 40, language: 'de' })).toMatch(/^GHS 50.40 an Grace/);
  await ussd.confirm(ussd.tied(request, { feeMinor: 500 }));
  expect(await app.give(request)).toMatchObject({ total_minor: 5100, status: 'pending' });

  const dearer = app.gift({ cover_fee: true, total_minor: 5500, giver_present: false });
  const reading = await ussd.dial(ussd.tied(dearer, { feeMinor: 500 }));
  await ok(office.as('admin').put('admin/settings/fees', { gateway_basis_points: 400 }));
  await app.give(dearer);
  expect(await reading.enter(1)).toMatch(/fee has just changed/);
  await ussd.later();
  expect(app.world.transactions).toHaveLength(1);
});

test('a tie alone reads and claims nothing, is taken once, and a shared one mixes no gifts up', async ({
  app,
  ussd,
  office,
}) => {
  const [member, other] = [office.as('member'), office.as('member2')];
  const mine = app.gift();
  await ussd.confirm(ussd.tied(mine));
  await ussd.answer();

  const typo = ussd.tied(mine).with(3, '6000');
  expect((await ussd.dial(typo)).screen).toMatch(/has a mistake/);
  expect((await ussd.dial(ussd.tied(mine).slice(0, 4))).screen).toMatch(/has a mistake/);
  // With other amounts, the right tie is answered just as a wrong one is.
  const guess = { ...mine, lines: app.lines({ Tithe: 6000 }) };
  expect((await ussd.dial(ussd.tied(guess))).screen).toBe(
    (await ussd.dial(ussd.tied(guess, { tie: 1 }))).screen,
  );

  const resting = (changes = {}) => app.gift({ giver_present: false, ...changes });
  expect((await send(other, resting())).status).toBe('awaiting_giver');
  // Real ids that share a tie cannot be found, so the row is given the other's.
  const share = ({ gift_id }) =>
    app.rows(`update gifts set tie = ${dialCorrelationIdOf(gift_id)} where status = 'success'`);
  const otherTerms = resting({ lines: guess.lines });
  await share(otherTerms);
  expect((await send(other, otherTerms)).status).toBe('awaiting_giver');

  await share(mine);
  expect((await send(member, mine)).status).toBe('success');
  expect((await other.post('give/initialize', mine)).body.code).toBe('gift_conflict');
  const twin = resting();
  await share(twin);
  expect((await send(other, twin)).status).toBe('awaiting_giver');
  expect((await ussd.dial(ussd.tied(twin))).screen).toMatch(/cannot be paid this way/);
  expect(await member.list(`${HISTORY}?status=success`)).toHaveLength(1);
  expect(await other.list(`${HISTORY}?status=success`)).toEqual([]);
});

test.for(['give/initialize', 'give/cancel'])(
  'a tithe that was paid by dialling takes its months from %s, and is charged once',
  async (path, { app, ussd }) => {
    const request = app.gift({ tithe_months: ['2026-11', '2026-12'] });
    await (await ussd.dial(ussd.tied(request))).enter(1);
    await ussd.later();
    await ussd.answer();

    await ok(app.post(path, request));
    const paid = { status: 'success', gift: { tithe_months: request.tithe_months } };
    expect(await app.give(request)).toMatchObject(paid);
    expect(app.world.transactions).toHaveLength(1);
  },
);
