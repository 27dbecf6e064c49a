import { expect } from 'vitest';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { ROLL, test } from '#server/testing/test-roll.ts';

const LINK = 'member/roll-link';
const phone = '+233551230001';
const ESI = { name: 'Esi Quaye', member_number: '0211', born_on: '1990-03-24', phone };

test.for(['211', '24-03-1990', '77'])(
  'a confirmed number and %s link an account at once',
  async (fact, { app, office, roll }) => {
    const entry = await roll.add(ESI);
    await ok(roll.merge(entry, await roll.add({ name: 'E. Quaye', member_number: '77' })));
    await roll.cash([[400, { member_number: '211' }]]);
    await roll.register('esi', { phone });
    await roll.tithe(100, { login: 'esi' });
    const esi = office.as('esi');
    expect(await esi.read(LINK)).toEqual({ state: 'can_link' });
    expect(await outcome(esi.post(LINK, { fact: '212' }))).toBe('wrong_fact');

    const linked = { state: 'linked', name: 'Esi Quaye', member_number: '0211' };
    const link = () => ok(esi.post(LINK, { fact, with_gifts: true }));
    expect(await Promise.all([link(), link()])).toEqual([linked, linked]);
    expect([await roll.ownGifts('esi'), await roll.giftsOf(entry)]).toEqual([
      [100, 400],
      [100, 400],
    ]);
    expect(await app.count("audit_entries where action = 'roll_link.claimed'")).toBe(1);
  },
);

const waits = {
  'its number is not confirmed': ({ app }) =>
    app.rows(`update accounts set phone_confirmed = false where phone = '${phone}'`),
  'two entries have its number': ({ roll }) => roll.add({ name: 'Yaw Quaye', other_phone: phone }),
  'the entry has no second fact': ({ roll, entry }) =>
    ok(roll.grace.put(`${ROLL}/${entry._id}`, { member_number: '', born_on: null })),
  'the member has died': ({ roll, entry }) =>
    ok(roll.grace.put(`${ROLL}/${entry._id}`, { status: 'deceased' })),
  'another account has the entry': async ({ roll, entry }) =>
    ok(roll.link(await roll.register('other'), entry)),
  'staff dismissed it': ({ roll, account }) =>
    ok(roll.grace.post(`${ROLL}/accounts/${account._id}/dismiss`, {})),
  async 'staff unlinked it'({ roll, entry, account }) {
    await ok(roll.link(account, entry));
    await ok(roll.unlink(entry));
    expect(await roll.grace.list(`${ROLL}/accounts?q=ama`)).toMatchObject([account]);
  },
  'it keeps the roll itself': ({ app, account }) =>
    app.rows(
      `insert into account_roles (account_id, church_id, role_key) values ('${account._id}', '${app.grace._id}', 'treasurer')`,
    ),
  async 'it has guessed five times'({ office }) {
    for (const fact of ['1', '2', '3', '4', '5'])
      expect(await outcome(office.as('esi').post(LINK, { fact }))).toBe('wrong_fact');
  },
};

test.for(Object.keys(waits))('staff decide when %s', async (why, { app, office, roll }) => {
  const entry = await roll.add(ESI);
  const account = await roll.register('esi', { phone });
  await waits[why]({ app, office, roll, entry, account });
  expect(await office.as('esi').read(LINK)).toEqual({ state: 'waits_for_staff' });
  expect(await outcome(office.as('esi').post(LINK, { fact: '211' }))).toBe('link_needs_staff');
});
