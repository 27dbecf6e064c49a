import { expect } from 'vitest';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { ROLL, test } from '#server/testing/test-roll.ts';

test('after a transfer the member keeps all their history, and each church sees only its own', async ({
  app,
  office,
  roll,
}) => {
  const [member] = await roll.find('101');
  await ok(
    roll.grace.put(`${ROLL}/${member._id}`, {
      household: 'Mensah',
      groups: ['Choir'],
      status: 'inactive',
    }),
  );
  const late = await roll.add({ name: 'Late Mensah', status: 'deceased' });
  expect(
    await outcome(
      roll.grace.post(`${ROLL}/${late._id}/transfer`, { to_church_id: office.ids.BETHEL }),
    ),
  ).toBe('member_deceased');
  await roll.add({ name: 'Baby Mensah', household: 'mensah' });
  await roll.cash([[1000, { person_id: member.person_id }]]);
  const at = `${ROLL}/${member._id}`;
  const transfer = (code) =>
    roll.grace.post(`${at}/transfer`, { to_church_id: office.ids[code], with_household: true });
  for (const code of ['GRACE', 'MADINA'])
    expect(await outcome(transfer(code))).toBe('not_a_destination');
  expect(await ok(transfer('BETHEL'))).toMatchObject({
    status: 'transferred',
    transferred_to: { name: 'Bethel Assembly' },
    groups: [],
    can_take_back: true,
  });
  expect(await roll.find('baby', 'bethel')).toHaveLength(1);
  expect(await office.as('bethel').notices('roll_arrived')).toHaveLength(1);

  const [there] = await roll.find(member.phone, 'bethel');
  expect(there).toMatchObject({
    person_id: member.person_id,
    member_number: null,
    status: 'active',
  });
  const twin = await roll.add({ name: 'Twin', email: 'only.bethel@example.org' }, 'bethel');
  await roll.cash([[2000, { person_id: twin.person_id }]], 'bethel');
  await ok(roll.merge(there, twin, 'bethel'));
  expect([
    await roll.giftsOf(member),
    await roll.giftsOf(there, 'bethel'),
    await roll.ownGifts('member'),
  ]).toEqual([[1000], [2000], [1000, 2000]]);
  expect(await roll.grace.read(at)).toMatchObject({ email: null, merged: [] });
  expect(await outcome(roll.grace.put(at, { name: 'Changed' }))).toBe('member_transferred');

  expect(await ok(roll.grace.send('DELETE', `${at}/transfer`))).toMatchObject({
    status: 'inactive',
    groups: ['Choir'],
    member_number: '101',
    email: null,
    transferred_from: null,
  });
  await ok(transfer('BETHEL'));
  app.pass(15 * 86_400_000);
  expect(await outcome(roll.grace.send('DELETE', `${at}/transfer`))).toBe('cannot_take_back');
});

test('a member who is sent back has the details that their old church wrote, which are the key to their gifts there', async ({
  office,
  roll,
}) => {
  const own = { name: 'Esi Quaye', email: 'esi@example.org', phone: null, born_on: null };
  const here = await roll.add({ name: own.name, email: own.email });
  await ok(roll.grace.post(`${ROLL}/${here._id}/transfer`, { to_church_id: office.ids.BETHEL }));
  const [there] = await roll.find('Quaye', 'bethel');
  const bethel = office.as('bethel');
  await ok(
    bethel.put(`${ROLL}/${there._id}`, {
      name: 'Someone Else',
      email: 'else@example.org',
      phone: '0551230009',
      born_on: '1999-09-09',
    }),
  );
  await ok(bethel.post(`${ROLL}/${there._id}/transfer`, { to_church_id: office.ids.GRACE }));
  expect(await roll.grace.read(`${ROLL}/${here._id}`)).toMatchObject({ ...own, status: 'active' });
});
