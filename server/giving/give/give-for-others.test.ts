import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { GIFTS, refusal } from '#server/testing/test-church.ts';
import { test } from '#server/testing/test-family.ts';
import { ROLL } from '#server/testing/test-roll.ts';
import { digestGiftTerms } from './gift-identity.ts';

test('an unpaid payment is before nobody but its payer, and all its gifts follow it', async ({
  app,
  family,
  office,
}) => {
  const request = app.gift({ others: [family.picked(family.kwame, 3000)] });
  const send = (changes = {}) =>
    ok(office.as('ama').post('give/initialize', { ...request, ...changes }));
  const statuses = async () =>
    (await app.rows('select status from gifts')).map((row) => row.status);
  const first = await send();
  await app.act(first, 'decline');
  app.pass(MINUTE_MS);
  await app.verify(first);
  expect(await statuses()).toEqual(['failed', 'failed']);
  expect(await family.history('kwame')).toEqual([]);
  const second = await send({ attempt: 2 });
  await ok(office.as('ama').post('give/cancel', { gift_id: request.gift_id }));
  expect(await statuses()).toEqual(['cancelled', 'cancelled']);
  await app.act(second, 'approve');
  expect(await family.given()).toEqual([[5000], [3000]]);
});

test('a replay is the same payment in any order, and other people or amounts under its id are refused', async ({
  app,
  family,
}) => {
  const others = [family.numbered('702', 3000), family.numbered('703', 1000)];
  const request = app.gift({ others, total_minor: 9000 });
  const { _id } = await app.give(request);
  expect(await app.give({ ...request, others: others.toReversed() })).toMatchObject({ _id });
  for (const changed of [
    { others: [] },
    { others: [family.numbered('702', 1000), family.numbered('703', 3000)] },
    { others: [others[0], family.numbered('704', 1000)] },
    { total_minor: 8999 },
  ])
    expect(await refusal(app.post('give/initialize', { ...request, ...changed }))).toBe(
      'gift_conflict gift_id',
    );
  expect([await app.count('gifts'), app.world.transactions.length]).toEqual([3, 1]);
});

test('a gift for nobody else has the terms that earlier releases stored', () => {
  const lines = [{ offering_type_id: 't', amount_minor: 5000 }];
  const request = { church_id: 'c', currency: 'GHS', lines, cover_fee: false } as const;
  for (const others of [undefined, []])
    expect(digestGiftTerms({ ...request, others })).toBe(
      'k8KFDEwJr_WqJtpRu5q5yrdRK5VgR_nTponA7xxa554',
    );
});

test('what cannot be given for others is refused by its field, and nothing is stored', async ({
  app,
  family,
  office,
}) => {
  const his = family.numbered('702', 3000);
  const stray = [{ offering_type_id: randomUUID(), amount_minor: 100 }];
  const cases = [
    [{ anonymous: true }, / anonymous$/u],
    [{ recurring: { frequency: 'monthly' } }, / recurring$/u],
    [{ lines: [], others: [] }, / lines$/u],
    [{ others: [his, { ...his, member_number: ' 7 02' }] }, / others$/u],
    [{ others: Array.from({ length: 11 }, (_, n) => family.numbered(`${n}`, 100)) }, / others$/u],
    [{ others: [{ lines: his.lines }] }, / others.0.member_number$/u],
    [{ others: [{ ...his, lines: [] }] }, / others.0.lines$/u],
    [{ others: [{ ...his, lines: stray }] }, /^offering_type_not_accepted others.0.lines.0/u],
    [{ others: [family.numbered('702', 10_000_000)] }, /^amount_too_large lines$/u],
    [{ total_minor: 5000 }, /^total_too_low/u],
  ] as const;
  for (const [changes, refused] of cases) {
    const request = app.gift({ others: [his], ...changes });
    expect(await refusal(office.as('ama').post('give/initialize', request))).toMatch(refused);
  }
  const byId = app.gift({ others: [family.picked(family.kwame, 3000)] });
  expect(await refusal(app.post('give/initialize', byId))).toBe('sign_in_required others');
  expect(await app.count('gifts')).toBe(0);
});

test('a guest learns nothing from a number, and one that nobody has waits for staff', async ({
  app,
  family,
  office,
  roll,
}) => {
  const others = [
    family.numbered('702', 3000),
    { ...family.numbered('999', 3000), name: 'Auntie, see evil.example' },
    family.numbered('0244123456', 100),
  ];
  const gift = await office.paid({ others, giver: { name: 'Esi Quaye' } });
  const [known, unknown] = (await app.verify(gift)).gift.others;
  expect(known).toEqual({ member_number: '702', lines: unknown.lines });
  await app.sweep();
  expect(app.world.sms.map(({ message }) => message.split('\n')[1])).toContain(
    'For you 50.00; member 702 30.00; member 999 30.00; another member 1.00',
  );

  const [waiting] = await roll.grace.list(`${GIFTS}?q=auntie`);
  expect(waiting).toMatchObject({
    giver: { name: others[1].name, member_number: '999', is_member: false },
    paid_with: { payer: 'Esi Quaye' },
  });
  await ok(roll.grace.put(`${ROLL}/${family.yaw._id}/gifts/${waiting._id}`));
  expect(await roll.giftsOf(family.yaw)).toEqual([3000]);
  expect(JSON.stringify(await app.verify(gift))).not.toMatch(/Sefah|member_id/u);
});

test("a payer's wallet, claim or link never takes a gift that is for someone else", async ({
  app,
  family,
  office,
  roll,
}) => {
  const forStranger = { lines: [], others: [family.numbered('999', 3000)] };
  const method = { kind: 'mobile_money', phone: '0240000702', network: 'mtn' };
  const request = app.gift({ ...forStranger, method });
  await app.act(await app.give(request), 'approve');
  expect(await roll.grace.list(`${ROLL}/wallet-questions`)).toEqual([]);
  await ok(office.as('ama').post('member/gifts/claim', { gift_ids: [request.gift_id] }));
  expect(await family.history('ama')).toMatchObject([{ given_minor: 0, total_minor: 3000 }]);

  const newcomer = await roll.register('newcomer');
  await office.paid(forStranger, 'newcomer');
  await ok(roll.link(newcomer, family.yaw, { with_gifts: true }));
  expect(await app.count('gifts where entry_id is not null')).toBe(0);

  await office.paid({ others: [family.numbered('703', 1000)], method });
  expect(await roll.grace.list(`${ROLL}/wallet-questions`)).toMatchObject([{ amount_minor: 5000 }]);
});

test('she is offered the living of her household by name alone, and whoever has since gone keeps their gift', async ({
  app,
  family,
  office,
  roll,
}) => {
  const { kwame, yaw, picked } = family;
  const offered = async () => (await office.as('ama').list('member/households'))[0].give_for;
  expect(await offered()).toEqual([kwame, yaw].map(({ _id, name }) => ({ _id, name })));

  const lodger = await roll.add({ name: 'Kojo Lodger', household: 'Sefah' });
  await ok(roll.grace.put(`${ROLL}/${lodger._id}`, { name: 'Kojo Renamed', household: 'Other' }));
  await ok(roll.grace.put(`${ROLL}/${kwame._id}`, { status: 'deceased' }));
  await ok(roll.grace.post(`${ROLL}/${yaw._id}/transfer`, { to_church_id: office.ids.BETHEL }));
  expect(await offered()).toEqual([]);

  const [elsewhere] = await roll.find('Yaw Sefah', 'bethel');
  const others = [kwame, yaw, lodger, elsewhere].map((each, n) => ({
    ...picked(each, 1000 + n),
    name: `As sent ${n}`,
  }));
  const gift = await family.pay({ others });
  for (const [n, member] of [kwame, yaw, lodger].entries())
    expect(await roll.giftsOf(member)).toEqual([1000 + n]);
  expect(gift.gift.others.slice(2)).toMatchObject([{ name: 'As sent 2' }, { name: 'As sent 3' }]);
  expect(await app.count('gifts where entry_id is null and giving_minor = 1003')).toBe(1);
});

test('tithe months go on the card of everyone whose part has a tithe', async ({ app, family }) => {
  const tithe_months = ['2026-11', '2026-12'];
  await family.pay({ lines: app.lines({ Missions: 500 }), tithe_months });
  expect(await family.history('kwame')).toMatchObject([{ tithe_months }]);
});
