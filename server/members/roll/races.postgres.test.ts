import { expect } from 'vitest';
import { ok } from '#server/testing/test-accounts.ts';
import { test } from '#server/testing/test-roll.ts';

test('gifts that are made and paid while their giver is merged all end up with the survivor', async ({
  app,
  roll,
}) => {
  const kept = await roll.add({ name: 'Kept' });
  const others = [];
  for (const number of ['A', 'B', 'C', 'D'])
    others.push(await roll.add({ name: number, member_number: number }));
  let wallets = 0;
  const give = ({ member_number }) =>
    app.give(
      app.gift({
        giver: { member_number },
        method: { kind: 'mobile_money', phone: `055123${4000 + wallets++}`, network: 'mtn' },
      }),
    );
  const pending = await Promise.all(others.map(give));
  await Promise.all(
    others.flatMap((other, at) => [
      give(other),
      ok(roll.merge(kept, other)),
      app.act(pending[at], 'approve'),
      give(other),
    ]),
  );
  expect(await app.count(`gifts where entry_id = '${kept._id}'`)).toBe(12);
  expect(await roll.giftsOf(kept)).toHaveLength(4);
});
