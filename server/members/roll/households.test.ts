import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { refusal } from '#server/testing/test-church.ts';
import { HOUSEHOLDS, ROLL, test } from '#server/testing/test-roll.ts';

test('two households share a name, and members move between them', async ({ office, roll }) => {
  const { grace } = roll;
  const ama = await roll.add({ name: 'Ama Zed', household: 'Zed' });
  const kojo = await roll.add({ name: 'Kojo Zed', household: 'zed' });
  const fields = { _id: randomUUID(), name: 'Esi Zed', household: 'Zed', new_household: true };
  const esi = await roll.add(fields);
  expect(await roll.add(fields)).toEqual(esi);
  const namesIn = async (query) =>
    (await grace.list(`${HOUSEHOLDS}?${query}`)).map((each) => each.member_names);
  expect(await namesIn(`q=zed&first_id=${esi.household_id}`)).toEqual([
    ['Esi Zed'],
    ['Ama Zed', 'Kojo Zed'],
  ]);
  expect(await refusal(grace.post(ROLL, { name: 'Yaw', household: 'Zed' }))).toBe(
    'household_ambiguous household',
  );

  const edit = ({ _id }, change) => ok(grace.put(`${ROLL}/${_id}`, change));
  await edit(kojo, { household: 'Zed', household_id: esi.household_id });
  expect(await namesIn('q=zed kojo')).toEqual([['Esi Zed', 'Kojo Zed']]);
  const at = `${HOUSEHOLDS}/${esi.household_id}`;
  expect(await outcome(grace.put(at, { name: 'Zeds', version: 'old' }))).toBe('stale_edit');
  expect(await ok(grace.put(at, { name: 'Zeds' }))).toMatchObject({
    members: [{ household: 'Zeds' }, { household: 'Zeds' }],
  });

  // Each of these sends back the other field as it was read.
  expect(await edit(kojo, { household: 'Zed', household_id: esi.household_id })).toMatchObject({
    household_id: ama.household_id,
  });
  expect(await edit(esi, { household: 'Zeds', household_id: null })).toMatchObject({
    household: null,
  });
  expect(await outcome(grace.get(at))).toBe('household_not_found');

  const [bethel, amas] = [office.as('bethel'), `${HOUSEHOLDS}/${ama.household_id}`];
  expect([
    await outcome(bethel.get(amas)),
    await outcome(bethel.put(amas, { name: 'Ours' })),
    await outcome(bethel.post(ROLL, { name: 'Yaw', household_id: ama.household_id })),
  ]).toEqual(['household_not_found', 'household_not_found', 'not_found']);
});

test('only an adult can choose a joint statement, and the choice stays behind in a move', async ({
  app,
  roll,
}) => {
  const { grace } = roll;
  const add = (name, born_on) => roll.add({ name, born_on, household: 'Zed' });
  const tomorrow = new Date(app.ctx.clock.now().getTime() + DAY_MS).toISOString();
  const ama = await add('Ama', '1980-05-05');
  const kojo = await add('Kojo', '--08-17');
  const yaw = await add('Yaw', `${tomorrow.slice(0, 4) - 18}${tomorrow.slice(4, 10)}`);
  const at = `${HOUSEHOLDS}/${ama.household_id}`;
  const choose = ({ _id }, is_adult?) =>
    outcome(grace.put(at, { members: [{ _id, is_adult, joint_statement: true }] }));
  expect([
    await choose(ama, false),
    await choose(kojo),
    await choose(yaw, true),
    await choose(kojo, true),
    await choose(await roll.add({ name: 'Stranger' }), true),
  ]).toEqual(['ok', 'joint_needs_adult', 'joint_needs_adult', 'ok', 'member_not_found']);
  expect(await grace.list(`${HOUSEHOLDS}?q=zed`)).toMatchObject([{ has_joint_statement: true }]);

  await ok(grace.put(`${ROLL}/${kojo._id}`, { household_id: null }));
  await ok(grace.put(`${ROLL}/${kojo._id}`, { household_id: ama.household_id }));
  expect(await grace.read(`${ROLL}/${ama._id}`)).toMatchObject({ has_joint_statement: false });
  app.pass(DAY_MS);
  expect((await grace.read(at)).members).toMatchObject([
    { name: 'Kojo', age_group: 'adult', joint_statement: false },
    { name: 'Ama', age_group: 'adult', joint_statement: true },
    { name: 'Yaw', age_group: 'adult', joint_statement: false },
  ]);
});

test('a member gives and withdraws their own choice, but cannot join others who did not agree to them', async ({
  office,
  roll,
}) => {
  const { grace } = roll;
  const member = office.as('member');
  const [own] = await roll.find('101');
  const add = (name) => roll.add({ name, born_on: '1960-01-01', household: 'Zed' });
  const [ama, kojo] = [await add('Ama'), await add('Kojo')];
  const { household_id } = ama;
  const choose = (joint_statement, role = 'member') =>
    outcome(office.as(role).put(`member/households/${household_id}`, { joint_statement }));
  await roll.chooseJoint(ama, kojo);
  await ok(grace.put(`${ROLL}/${own._id}`, { household_id, born_on: '1990-01-01' }));
  expect(await member.list('member/households')).toMatchObject([
    { name: 'Zed', can_join: false, adults: [] },
  ]);
  expect([await choose(true), await choose(true, 'member2')]).toEqual([
    'joint_needs_office',
    'not_found',
  ]);

  await roll.chooseJoint({ ...own, household_id });
  expect((await member.list('auth/notifications'))[0]).toMatchObject({ kind: 'joint_statement' });
  const isJoint = async () => (await grace.read(`${ROLL}/${own._id}`)).has_joint_statement;
  expect([await isJoint(), await choose(false), await isJoint()]).toEqual([true, 'ok', false]);
  expect([await choose(true), await isJoint()]).toEqual(['ok', true]);
  expect(await member.list('member/households')).toMatchObject([
    { joint_statement: true, adults: [{ name: 'Ama' }, { name: 'Kojo' }] },
  ]);
});

test('an entry keeps a landline and a second number', async ({ roll }) => {
  expect(
    await roll.add({ name: 'Ama', phone: '030 221 2345', other_phone: '+49 30 123456' }),
  ).toMatchObject({ phone: '+233302212345', other_phone: '+4930123456' });
});
