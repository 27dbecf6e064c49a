import { expect } from 'vitest';
import { DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { ROLL, test as base } from '#server/testing/test-roll.ts';

const WALLET = '0551230001';
const ANSWERS = `${ROLL}/wallet-owners`;

const test = base.extend({
  ama: ({ roll }, use) =>
    roll.add({ name: 'Ama Boadu', member_number: '1', phone: WALLET }).then(use),
  wallets: ({ app, roll }, use) =>
    use({
      give(amount, more = {}) {
        app.pass(20 * MINUTE_MS);
        return roll.tithe(amount, { wallet: WALLET, ...more });
      },
      asked: (query = '') => roll.grace.list(`${ROLL}/wallet-questions${query}`),
      answer: async ({ _id }, member, more = {}) =>
        (
          await ok(
            roll.grace.post(ANSWERS, {
              answers: [{ gift_id: _id, member_id: member?._id ?? null, ...more }],
            }),
          )
        ).outcomes[0],
      undo: ({ gift_id, other_gift_ids }) =>
        ok(roll.grace.post(`${ANSWERS}/undo`, { gift_id, other_gift_ids })),
      async givers() {
        await app.sweep();
        const [{ givers }] = await app.rows(
          `select sum(giver_count)::int as givers from ledger_givers where period = 'year' and church_id = '${app.grace._id}'`,
        );
        return givers;
      },
    }),
});

test('a wallet on the roll is suggested, remembered with its earlier gifts, and counted as one giver', async ({
  roll,
  ama,
  wallets,
}) => {
  const first = await wallets.give(100);
  await wallets.give(200, { giver: { name: 'Ama' } });
  const latest = await wallets.give(400);
  await wallets.give(900, { wallet: '0551239999' });
  expect([await roll.giftsOf(ama), await wallets.givers()]).toEqual([[], 2]);
  expect(await wallets.asked()).toMatchObject([
    {
      _id: latest._id,
      amount_minor: 400,
      earlier: { gift_count: 2, total_minor: 300 },
      suggestions: [{ _id: ama._id }],
      sure: true,
    },
  ]);
  expect(await wallets.asked(`?gift_id=${first._id}`)).toMatchObject([
    { _id: first._id, earlier: { total_minor: 600 } },
  ]);

  expect(await wallets.answer(latest, ama, { with_earlier: true })).toMatchObject({ credited: 3 });
  expect(await wallets.answer(latest, ama, { with_earlier: true })).toMatchObject({ credited: 0 });
  await wallets.give(800);
  expect([await roll.giftsOf(ama), await wallets.asked(), await wallets.givers()]).toEqual([
    [100, 200, 400, 800],
    [],
    2,
  ]);
});

test('a remembered wallet gives nothing anonymous to its member, nor what names someone else', async ({
  roll,
  ama,
  wallets,
}) => {
  const son = await roll.add({ name: 'Kojo Boadu', member_number: '2' });
  await wallets.give(50);
  await wallets.answer(await wallets.give(100, { giver: { name: 'Auntie A' } }), ama);
  await wallets.give(200, { giver: { name: 'auntie a' } });
  await wallets.give(300, { anonymous: true });
  await wallets.give(400, { giver: { member_number: '2' } });
  const named = await wallets.give(500, { giver: { name: 'Kojo Boadu' } });
  expect([await roll.giftsOf(ama), await roll.giftsOf(son)]).toEqual([[100, 200], [400]]);
  expect(await wallets.asked()).toMatchObject([
    { _id: named._id, names_other: true, sure: false, earlier: { gift_count: 0 } },
  ]);

  expect(await wallets.answer(named, son)).toMatchObject({ answer_id: null, credited: 1 });
  await wallets.give(600);
  expect([await roll.giftsOf(ama), await roll.giftsOf(son)]).toEqual([
    [100, 200, 600],
    [400, 500],
  ]);
});

test('an answer is withdrawn, with its gifts or without, and so is a no', async ({
  app,
  roll,
  ama,
  wallets,
}) => {
  const withdraw = ({ answer_id }, query = '') =>
    ok(roll.grace.send('DELETE', `${ANSWERS}/${answer_id}${query}`));
  const first = await wallets.give(100);
  const no = await wallets.answer(first, null);
  const second = await wallets.give(200);
  expect([await wallets.asked(), await roll.grace.list(ANSWERS)]).toMatchObject([
    [],
    [{ member: null }],
  ]);
  await withdraw(no);

  const yes = await wallets.answer(second, ama);
  expect([await roll.giftsOf(ama), await wallets.asked()]).toEqual([[200], []]);
  await withdraw(yes, '?with_gifts=true');
  expect([await roll.giftsOf(ama), await wallets.asked()]).toMatchObject([
    [],
    [{ earlier: { gift_count: 1 } }],
  ]);

  await withdraw(await wallets.answer(second, ama, { with_earlier: true }));
  await wallets.give(400);
  expect([await roll.giftsOf(ama), await wallets.asked()]).toMatchObject([
    [100, 200],
    [{ amount_minor: 400 }],
  ]);
  expect(await app.count("audit_entries where action like 'wallet.%'")).toBe(6);
});

test('an answer lapses after a year unused, and ends with its member’s death', async ({
  app,
  roll,
  ama,
  wallets,
}) => {
  await wallets.answer(await wallets.give(100), ama);
  for (const [days, amount] of [
    [364, 200],
    [364, 300],
    [366, 400],
  ]) {
    app.pass(days * DAY_MS);
    await wallets.give(amount);
  }
  const [asked] = await wallets.asked();
  expect([await roll.giftsOf(ama), asked.amount_minor, await roll.grace.list(ANSWERS)]).toEqual([
    [100, 200, 300],
    400,
    [],
  ]);

  await wallets.answer(asked, ama);
  await ok(roll.grace.put(`${ROLL}/${ama._id}`, { status: 'deceased' }));
  const widower = await roll.add({ name: 'Yaw Boadu', other_phone: WALLET });
  const next = await wallets.give(500);
  expect(await wallets.asked()).toMatchObject([{ suggestions: [{ _id: widower._id }] }]);
  await wallets.answer(next, widower);
  await wallets.give(600);
  expect(await roll.giftsOf(widower)).toEqual([500, 600]);
});

test('a shared number or a child’s is never sure, and the name that was typed comes first', async ({
  roll,
  ama,
  wallets,
}) => {
  const husband = await roll.add({ name: 'Yaw Boadu', phone: WALLET });
  await roll.add({ name: 'Little One', phone: '0551230002', born_on: '2016-05-05' });
  await wallets.give(50, { giver: { name: 'Ama Boadu' } });
  await wallets.give(100, { giver: { name: 'Mr Yaw Boadu' } });
  await wallets.give(200, { wallet: '0551230002' });
  expect(await wallets.asked()).toMatchObject([
    { sure: false },
    {
      sure: false,
      names_other: false,
      earlier: { gift_count: 0 },
      suggestions: [{ _id: husband._id }, { _id: ama._id }],
    },
  ]);
});

test('an answer is one church’s, all or nothing, and only for those who see givers', async ({
  office,
  roll,
  ama,
  wallets,
}) => {
  const [gift, hidden] = [await wallets.give(100), await wallets.give(200, { anonymous: true })];
  const [atBethel] = await roll.find('101', 'bethel');
  const send = (role, ...pairs) =>
    outcome(
      office.as(role).post(ANSWERS, {
        answers: pairs.map(([{ _id }, member]) => ({ gift_id: _id, member_id: member._id })),
      }),
    );
  expect([
    await send('grace', [gift, ama], [hidden, ama]),
    await send('grace', [gift, atBethel]),
    await send('bethel', [gift, atBethel]),
    await send('counter', [gift, ama]),
  ]).toEqual(['gift_not_attachable', 'member_not_found', 'gift_not_found', 'forbidden']);
  expect([await roll.giftsOf(ama), await wallets.asked(`?gift_id=${hidden._id}`)]).toEqual([
    [],
    [],
  ]);

  const { answer_id } = await wallets.answer(gift, ama);
  expect(await outcome(office.as('bethel').send('DELETE', `${ANSWERS}/${answer_id}`))).toBe(
    'not_found',
  );
  await wallets.give(400, { church_id: office.ids.BETHEL });
  expect(await office.as('bethel').list('church/transactions')).toMatchObject([
    { giver: { name: null, is_member: false } },
  ]);
});

test('a wife’s title or a son’s suffix names someone else', async ({ roll, wallets }) => {
  const daniel = await roll.add({ name: 'Daniel Sefah', sex: 'male', phone: WALLET });
  const hers = await wallets.give(100, { giver: { name: 'Mrs Sefah' } });
  expect(await wallets.asked()).toMatchObject([{ _id: hers._id, names_other: true, sure: false }]);

  await wallets.answer(await wallets.give(200), daniel, { with_earlier: true });
  await wallets.give(300, { giver: { name: 'Mrs Daniel Sefah' } });
  await wallets.give(400, { giver: { name: 'Daniel Sefah Jr' } });
  await wallets.give(500, { giver: { name: 'Mr Sefah' } });
  expect(await roll.giftsOf(daniel)).toEqual([200, 500]);
});

test('an answer that was sent twice is undone whole', async ({ roll, ama, wallets }) => {
  await wallets.give(100);
  const gift = await wallets.give(200);
  for (const member of [ama, null]) {
    await wallets.answer(gift, member, { with_earlier: true });
    const repeat = await wallets.answer(gift, member, { with_earlier: true });
    await wallets.undo(repeat);
    await wallets.undo(repeat);
    expect([await roll.giftsOf(ama), await roll.grace.list(ANSWERS)]).toEqual([[], []]);
    expect(await wallets.asked()).toMatchObject([{ _id: gift._id, earlier: { gift_count: 1 } }]);
  }
});

test('an answer about another name on a remembered wallet is undone, and the wallet stays', async ({
  roll,
  ama,
  wallets,
}) => {
  const son = await roll.add({ name: 'Kojo Boadu', member_number: '2' });
  const giver = { name: 'Kojo Boadu' };
  await wallets.answer(await wallets.give(100), ama);
  await wallets.give(200, { giver });
  const gift = await wallets.give(300, { giver });
  for (const member of [null, son, ama]) {
    await wallets.undo(
      await wallets.answer(gift, member, { with_earlier: true, remember: member !== null }),
    );
    expect(await wallets.asked()).toMatchObject([{ _id: gift._id, earlier: { gift_count: 1 } }]);
  }
  await wallets.give(400, { giver });
  await wallets.give(500);
  const numbered = await wallets.give(600, { giver: { member_number: '2' } });
  await wallets.undo({ gift_id: numbered._id });
  expect([await roll.giftsOf(ama), await roll.giftsOf(son)]).toEqual([[100, 500], [600]]);
});
