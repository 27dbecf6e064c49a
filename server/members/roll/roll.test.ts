import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { refusal } from '#server/testing/test-church.ts';
import { ROLL, test } from '#server/testing/test-roll.ts';

test('staff add, find, edit and remove members, and the trail holds none of their details', async ({
  users,
  office,
  roll,
}) => {
  const { grace } = roll;
  const fields = {
    _id: randomUUID(),
    name: 'Ɔbɛng Lamptey',
    member_number: 'g 7',
    phone: '024 555 0199',
    email: 'Obeng@Example.org',
    sex: 'male',
    born_on: '--02-29',
    household: 'Lamptey house',
    groups: ['Choir'],
  };
  const member = await roll.add(fields);
  expect(member).toMatchObject({
    member_number: 'G7',
    phone: '+233245550199',
    email: 'obeng@example.org',
    status: 'active',
  });
  expect(await roll.add(fields)).toEqual(member);
  const at = `${ROLL}/${member._id}`;
  const { groups, next_number } = await grace.read(`${ROLL}/summary`);
  expect([groups, next_number]).toMatchObject([[{ name: 'Choir', member_count: 1 }], '114']);
  for (const query of [
    'q=lamptey obeng',
    'q=g7',
    'q=024 555 0199',
    'q=obeng@',
    'sex=male',
    'birth_month=2',
    'household=LAMPTEY HOUSE',
    `group_id=${groups[0]._id}`,
    'sort=-number&limit=1',
  ])
    expect(await grace.list(`${ROLL}?${query}`), query).toMatchObject([{ _id: member._id }]);

  for (const [change, refused] of [
    [{ member_number: '101' }, 'member_number_taken member_number'],
    [{ born_on: '1988-02-31' }, 'invalid_birth_date born_on'],
    [{ born_on: '2027-02-01' }, 'invalid_birth_date born_on'],
    [{ phone: '12' }, 'invalid_phone phone'],
    [{ version: 'old' }, 'stale_edit'],
  ])
    expect(await refusal(grace.put(at, change))).toBe(refused);
  expect(
    await ok(grace.put(at, { version: member.version, phone: '', groups: [], status: 'inactive' })),
  ).toMatchObject({ phone: null, email: member.email, groups: [], status: 'inactive' });

  await roll.add({ name: 'Other', household: 'Next door' });
  const rename = (name) =>
    outcome(grace.put(`${ROLL}/households`, { household: 'lamptey house', name }));
  expect([await rename('Next Door'), await rename('Lampteys')]).toEqual([
    'household_name_taken',
    'ok',
  ]);
  expect(await grace.list(`${ROLL}/households?q=lampteys`)).toMatchObject([
    { name: 'Lampteys', member_count: 1 },
  ]);
  const group = `${ROLL}/groups/${groups[0]._id}`;
  expect(await outcome(office.as('bethel').send('DELETE', group))).toBe('not_found');
  await ok(grace.put(group, { name: 'Singers' }));
  await ok(grace.send('DELETE', group));

  const seen = async (role) => outcome(office.as(role).get(at));
  expect([await seen('bethel'), await seen('counter'), await seen('district')]).toEqual([
    'member_not_found',
    'forbidden',
    'ok',
  ]);
  const giver = await roll.add({ name: 'Giver' });
  await roll.cash([[100, { person_id: giver.person_id }]]);
  expect(await outcome(grace.send('DELETE', `${ROLL}/${giver._id}`))).toBe('member_has_history');
  await ok(grace.send('DELETE', at));
  expect(await users.stored('245550199', 'obeng@', 'Lampteys', '--02-29')).toEqual([]);
});
