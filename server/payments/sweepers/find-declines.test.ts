import { randomUUID } from 'node:crypto';
import { expect, vi } from 'vitest';
import { test } from '#server/testing/test-app.ts';
import { findDeclines } from './find-declines.ts';
import { BATCH_SIZE } from './sweep-watched.ts';

test('in a waiting crowd, only those that the gateway lists as failed are asked about', async ({
  app,
}) => {
  const { watches, clock, providers } = app.ctx;
  const [declined, waiting] = [await app.give(app.gift()), await app.give(app.gift())];
  for (const gift of [declined, waiting]) watches.add(gift, clock.now());
  await app.act(declined, 'decline');
  const asked = vi.spyOn(providers.gateway, 'verify');
  await findDeclines(app.ctx);
  expect(asked).not.toHaveBeenCalled();

  for (let other = 0; other < BATCH_SIZE; other += 1)
    watches.add({ ...waiting, _id: randomUUID(), reference: `OTHER${other}` }, clock.now());
  await findDeclines(app.ctx);
  expect(asked.mock.calls).toEqual([[`${declined.reference}-1`]]);
  expect([await app.statusOf(declined), await app.statusOf(waiting)]).toEqual([
    'failed',
    'pending',
  ]);
});
