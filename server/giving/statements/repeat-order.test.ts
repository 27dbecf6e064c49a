import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { refusal, test } from '#server/testing/test-church.ts';

test('an order for statements is safe to repeat, and its id is refused with other choices', async ({
  app,
  office,
}) => {
  await office.paid({}, 'member');
  const order = { _id: randomUUID(), from: '2027-01-01', to: '2027-01-31' };
  const send = (changes) =>
    refusal(office.as('grace').post('church/statement-runs', { ...order, ...changes }));
  expect([await send({}), await send({})]).toEqual(['ok', 'ok']);
  for (const changes of [{ to: '2027-02-28' }, { include_empty: true }])
    expect(await send(changes)).toBe('statement_run_conflict');
  expect(await app.count('statement_runs')).toBe(1);
});
