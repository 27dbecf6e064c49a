import { expect } from 'vitest';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { ROLL, test } from '#server/testing/test-roll.ts';

const under = (member_number) => ({ giver: { member_number } });

test.for(['kept', 'other'])(
  'a merge is undone whole, with the account on the %s entry',
  async (linked, { app, roll }) => {
    const pair = {
      kept: await roll.add({ name: 'Kofi Badu', member_number: '1', groups: ['Choir', 'Men'] }),
      other: await roll.add({
        name: 'Kofi Badu Snr',
        member_number: '2',
        phone: '0551230002',
        born_on: '1950-01-02',
        household: 'Badu',
        groups: ['Men', 'Ushers'],
        status: 'deceased',
      }),
    };
    const { kept, other } = pair;
    await ok(roll.link(await roll.register('kofi'), pair[linked]));
    await roll.cash([
      [100, { member_number: '1' }],
      [200, { member_number: '2' }],
    ]);
    const read = () =>
      Promise.all([kept, other].map(({ _id }) => roll.grace.read(`${ROLL}/${_id}`)));
    const before = await read();

    expect(await ok(roll.merge(kept, other))).toMatchObject({
      status: 'deceased',
      merged: [{ can_undo: true }],
    });
    await roll.tithe(400, under('2'));
    await roll.tithe(800, under('1'));
    expect(await roll.ownGifts('kofi')).toEqual([100, 200, 400, 800]);
    await ok(roll.unmerge(kept, other));
    await ok(roll.unmerge(kept, other));

    expect(await read()).toEqual(before);
    const gifts = { kept: [100, 800], other: [200, 400] };
    expect([await roll.giftsOf(kept), await roll.giftsOf(other)]).toEqual([
      gifts.kept,
      gifts.other,
    ]);
    expect(await roll.ownGifts('kofi')).toEqual(gifts[linked]);
    expect(await roll.grace.list(`${ROLL}/duplicates`)).toEqual([]);
    expect(await app.count("audit_entries where action = 'roll_entry.unmerged'")).toBe(1);
  },
);

test('a chain of merges is undone from its end, and what was changed since stays', async ({
  roll,
}) => {
  const [a, b, c] = [
    await roll.add({ name: 'A' }),
    await roll.add({ name: 'B', member_number: 'B', email: 'b@example.org', household: 'Of B' }),
    await roll.add({ name: 'C', member_number: 'C', phone: '0551230003', household: 'Of C' }),
  ];
  await roll.cash([
    [100, { person_id: a._id }],
    [200, { person_id: b._id }],
  ]);
  const { _id: gift_id } = await roll.tithe(400, { wallet: '0551230003' });
  await ok(roll.grace.post(`${ROLL}/wallet-owners`, { answers: [{ gift_id, member_id: c._id }] }));
  await ok(roll.merge(b, c));
  await ok(roll.merge(a, b));
  await roll.tithe(800, { wallet: '0551230003' });
  await ok(roll.grace.put(`${ROLL}/${a._id}`, { email: 'a@example.org' }));

  expect(await outcome(roll.unmerge(a, c))).toBe('cannot_undo_merge');
  expect(await ok(roll.unmerge(a, b))).toMatchObject({
    email: 'a@example.org',
    member_number: null,
    household: null,
    merged: [],
  });
  expect(await ok(roll.unmerge(b, c))).toMatchObject({ phone: null, household: 'Of B' });
  await roll.tithe(1600, { wallet: '0551230003' });
  expect(await Promise.all([a, b, c].map((each) => roll.giftsOf(each)))).toEqual([
    [100],
    [200],
    [400, 800, 1600],
  ]);
  expect(await roll.find('0551230003')).toMatchObject([{ _id: c._id, household: 'Of C' }]);
});

test.for(['kept', 'other'])(
  'an account that was linked since a merge ends on the %s entry, which had its address',
  async (own, { office, roll }) => {
    const emailOf = (which) => (which === own ? 'esi@example.org' : null);
    const pair = {
      kept: await roll.add({ name: 'Esi Quaye', member_number: '1', email: emailOf('kept') }),
      other: await roll.add({ name: 'Esi Quay', member_number: '2', email: emailOf('other') }),
    };
    await roll.tithe(100, under('1'));
    await roll.tithe(200, under('2'));
    await ok(roll.merge(pair.kept, pair.other));
    await roll.register('esi');
    await ok(office.as('esi').post('member/roll-link', { fact: '1' }));
    await roll.tithe(400, { login: 'esi' });

    await ok(roll.grace.send('DELETE', `${ROLL}/${pair.kept._id}/merge/${pair.other._id}`));
    const [hers, stranger] = own === 'kept' ? [100, 200] : [200, 100];
    expect([
      await roll.ownGifts('esi'),
      await roll.giftsOf(pair[own]),
      await roll.giftsOf(own === 'kept' ? pair.other : pair.kept),
    ]).toEqual([[hers, 400], [hers, 400], [stranger]]);
  },
);
