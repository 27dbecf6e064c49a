import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { ROLL, test } from '#server/testing/test-roll.ts';

const under = (member_number) => ({ giver: { member_number } });

/** Signs a count of one envelope, and gives what confirms it. */
async function signEnvelope({ app, office }, whose) {
  const at = `church/counts/${randomUUID()}`;
  const line = {
    kind: 'envelope',
    offering_type_id: app.typeId('Tithe'),
    amount_minor: 33_300,
    ...whose,
  };
  const sheet = { day: '2027-01-03', cash: [{ value_minor: 100, pieces: 333 }], lines: [line] };
  const { version } = await ok(office.as('grace').put(at, { ...sheet, signed: true }));
  return async () => (await ok(office.as('counter').post(`${at}/confirm`, { version }))).lines[0];
}

test.for(['signed before', 'sent after', 'sent after, by a person’s id'])(
  'an envelope stays its member’s when a link is put right: %s',
  async (when, { app, office, roll }) => {
    const [wrong, right] = [
      await roll.add({ name: 'Esi Quaye', member_number: '211' }),
      await roll.add({ name: 'Esi Quartey', member_number: '212' }),
    ];
    const account = await roll.register('esi');
    const linked = await ok(roll.link(account, wrong));
    const { members } = await roll.grace.read('church/counts/kit');
    const { _id, name, number } = members.find((each) => each.number === '211');
    const whose = {
      person_id: when.endsWith('id') ? linked.person_id : _id,
      name,
      member_number: number,
    };

    const early = when === 'signed before' && (await signEnvelope({ app, office }, whose));
    await ok(roll.unlink(wrong));
    await ok(roll.link(account, right));
    const confirm = early || (await signEnvelope({ app, office }, whose));

    expect(await confirm()).toMatchObject({ name: 'Esi Quaye', member_number: '211' });
    expect([
      await roll.giftsOf(wrong),
      await roll.giftsOf(right),
      await roll.ownGifts('esi'),
    ]).toEqual([[33_300], [], []]);
  },
);

test('a number that is given to someone else takes no envelope with it', async ({
  app,
  office,
  roll,
}) => {
  const first = await roll.add({ name: 'Esi Quaye', member_number: '211' });
  const gone = await roll.add({ name: 'Added Wrongly', member_number: '213' });
  const confirm = await signEnvelope({ app, office }, { member_number: '211' });
  await ok(roll.grace.put(`${ROLL}/${first._id}`, { member_number: '311' }));
  await ok(roll.grace.send('DELETE', `${ROLL}/${gone._id}`));
  const next = await roll.add({ name: 'Yaw Newcomer', member_number: '211' });
  const other = await roll.add({ name: 'Abla Newcomer', member_number: '213' });
  await confirm();
  await roll.cash(
    [[500, { person_id: gone._id, name: gone.name, member_number: '213' }]],
    'grace',
    '2027-01-02',
  );
  expect(await Promise.all([first, next, other].map((each) => roll.giftsOf(each)))).toEqual([
    [33_300],
    [],
    [],
  ]);
});

test('7 is 007, and the counter’s phone has every number that the server credits', async ({
  office,
  roll,
}) => {
  const [bond, twice, leaver] = [
    await roll.add({ name: 'Yaw Bondzie', member_number: '007' }),
    await roll.add({ name: 'Y. Bondzie', member_number: '70' }),
    await roll.add({ name: 'Ama Leaver', member_number: '8' }),
  ];
  await ok(roll.merge(bond, twice));
  await ok(roll.grace.post(`${ROLL}/${leaver._id}/transfer`, { to_church_id: office.ids.BETHEL }));
  await roll.cash([
    [100, { member_number: '7' }],
    [200, { member_number: '070' }],
    [300, { member_number: '08' }],
  ]);
  await roll.tithe(400, under('07'));

  expect([await roll.giftsOf(bond), await roll.giftsOf(leaver)]).toEqual([[100, 200, 400], [300]]);
  expect((await roll.grace.read('church/counts/kit')).members).toEqual(
    expect.arrayContaining([
      { _id: bond._id, name: 'Yaw Bondzie', number: '007', former_numbers: ['70'] },
      { _id: leaver._id, name: 'Ama Leaver', number: '8', left: true },
    ]),
  );
  expect(await outcome(roll.grace.post(ROLL, { name: 'Another', member_number: '7' }))).toBe(
    'member_number_taken',
  );
});

test('staff cannot give their own account sight of a member, by a link or by a merge', async ({
  users,
  office,
  roll,
}) => {
  const member = await roll.add({ name: 'Rich Giver', member_number: '500' });
  const self = { _id: (await users.signIn('grace')).id };
  expect(await outcome(roll.link(self, member))).toBe('own_account');
  const own = await ok(roll.link(self, {}));
  expect([await outcome(roll.merge(own, member)), await outcome(roll.merge(member, own))]).toEqual([
    'own_account',
    'own_account',
  ]);
  await office.hire('grace', 'treasurer');
  expect(await outcome(roll.merge(own, member, 'treasurer'))).toBe('ok');
  expect(await office.as('grace').read('member/roll-link')).toMatchObject({ member_number: '500' });
});

test('a link shows neither anonymous gifts nor another church’s', async ({ app, office, roll }) => {
  const there = await roll.add({ name: 'Adjoa Mover', member_number: '600' }, 'bethel');
  await roll.cash([[100, { member_number: '600' }]], 'bethel');
  await ok(
    office.as('bethel').post(`${ROLL}/${there._id}/transfer`, { to_church_id: app.grace._id }),
  );
  const [here] = await roll.find('Adjoa Mover');
  await ok(roll.grace.put(`${ROLL}/${here._id}`, { member_number: '601' }));
  await roll.tithe(200, under('601'));
  await roll.tithe(400, { ...under('601'), anonymous: true });

  await ok(roll.link(await roll.register('adjoa'), here));
  expect(await roll.ownGifts('adjoa')).toEqual([200]);
  expect(
    (await readPdf(await office.as('adjoa').read('member/statement?year=2027'))).join(),
  ).not.toMatch(/[146]\.00/u);
  expect((await office.as('adjoa').read('auth/account/export')).gifts).toHaveLength(1);
  expect(await outcome(office.as('bethel').send('DELETE', `${ROLL}/${there._id}/transfer`))).toBe(
    'ok',
  );
  expect([await roll.ownGifts('adjoa'), await roll.giftsOf(there, 'bethel')]).toEqual([
    [200],
    [100],
  ]);
});

test('a mistyped number shows nothing of its payer, and the payer’s claim wins or says why', async ({
  app,
  office,
  roll,
}) => {
  const [[wrong], [right]] = [await roll.find('101'), await roll.find('102')];
  const request = app.gift({
    ...under('101'),
    note: 'Thanks',
    lines: app.lines({ Tithe: 77_700 }),
  });
  const gift = await app.give(request);
  await app.act(gift, 'approve');
  const [seen] = await office.as('member').list('member/transactions');
  expect([seen.method, seen.note, seen.made_elsewhere]).toEqual([
    { kind: 'mobile_money' },
    undefined,
    true,
  ]);
  expect(
    (await readPdf(await office.as('member').read(`member/transactions/${gift._id}/download`)))[0],
  ).not.toMatch(/4987|Thanks/u);

  const claim = (login) =>
    ok(office.as(login).post('member/gifts/claim', { gift_ids: [request.gift_id] }));
  expect(await claim('member2')).toEqual({ claimed: [request.gift_id], taken: [] });
  expect(await claim('member')).toEqual({ claimed: [], taken: [request.gift_id] });
  expect([
    await roll.giftsOf(wrong),
    await roll.ownGifts('member'),
    await roll.giftsOf(right),
  ]).toEqual([[], [], [77_700]]);
  expect(await office.as('member2').list('member/transactions')).toMatchObject([
    { note: 'Thanks' },
  ]);
});

test('an unlinked account loses the notifications of what it no longer sees, and its gifts move only if staff say so', async ({
  office,
  roll,
}) => {
  const entry = await roll.add({ name: 'Esi Quaye', member_number: '211' });
  const account = await roll.register('esi');
  await roll.tithe(100, { login: 'esi' });
  await roll.tithe(800, { login: 'esi', anonymous: true });
  await ok(roll.link(account, entry));
  await roll.tithe(200, { login: 'esi' });
  await roll.cash([[400, { member_number: '211' }]]);
  expect(await office.as('esi').notices('gift_received')).toHaveLength(4);

  await ok(roll.unlink(entry));
  expect(await office.as('esi').notices('gift_received')).toHaveLength(3);
  expect([await roll.giftsOf(entry), await roll.ownGifts('esi')]).toEqual([
    [200, 400],
    [100, 200, 800],
  ]);
  await ok(roll.link(account, entry, { with_gifts: true }));
  expect(await roll.giftsOf(entry)).toEqual([100, 200, 400]);
  await ok(roll.unlink(entry, '?with_gifts=true'));
  expect(await roll.giftsOf(entry)).toEqual([400]);
});

test('staff find a gift by the name that the roll has for its member', async ({ roll }) => {
  const entry = await roll.add({ name: 'Esi Quaye', member_number: '211' });
  await ok(roll.link(await roll.register('esi', { name: 'Sunshine' }), entry));
  await roll.tithe(200, { login: 'esi' });
  expect(await roll.grace.list('church/transactions?q=quaye')).toMatchObject([
    { giver: { name: 'Esi Quaye', member_number: '211', member_id: entry._id } },
  ]);
  expect(await outcome(roll.grace.send('DELETE', `${ROLL}/${entry._id}`))).toBe(
    'member_has_history',
  );
});
