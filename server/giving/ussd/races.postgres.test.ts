import { expect } from 'vitest';
import { test } from '#server/testing/test-ussd.ts';

test('confirmations, their repeats and outboxes that arrive at once make one gift and one charge each', async ({
  app,
  ussd,
}) => {
  await Promise.all(
    Array.from({ length: 12 }, async (_, index) => {
      const msisdn = `2332455540${10 + index}`;
      const request = app.gift({
        method: { kind: 'mobile_money', phone: msisdn },
        giver_present: index % 2 === 0,
      });
      const calls = await Promise.all([1, 2].map(() => ussd.dial(ussd.tied(request), { msisdn })));
      await Promise.all([
        calls[0].enter(1),
        app.give(request),
        calls[0].enter(1),
        calls[1].enter(1),
        app.give(request),
      ]);
    }),
  );
  await Promise.all([ussd.later(), app.sweep()]);

  expect(await app.count('gifts')).toBe(12);
  expect(new Set(app.world.transactions.map((each) => each.wallet.phone)).size).toBe(12);
  expect(app.world.transactions).toHaveLength(12);
  expect(app.logs.filter((line) => line.includes('"error"'))).toEqual([]);
});
