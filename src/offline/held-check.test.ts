import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { beforeEach, expect, test, vi } from 'vitest';
import { API_HEADER } from '#common/platform/api/wire.ts';

vi.stubGlobal('indexedDB', new IDBFactory()).stubGlobal('IDBKeyRange', IDBKeyRange);
const { database } = await import('./database.ts');
const { cancelGift, findGift, queueGift, refreshGift } = await import('./outbox.ts');
const { drainOutbox } = await import('./sender.ts');

const PROMPTED = {
  reference: 'R',
  attempt: 1,
  status: 'pending',
  next_step: 'approve_prompt',
  gift: {},
};
const asked = [];
const drain = () => drainOutbox({ isVisible: () => true, eager: false, mayHold: true });

vi.stubGlobal('navigator', {});
vi.stubGlobal('fetch', (url, { body }) => {
  const { promise, answer } = openReply();
  asked.push({ url, body: JSON.parse(body), answer });
  if (url.endsWith('initialize')) answer(PROMPTED);
  if (url.endsWith('cancel')) answer({ ...PROMPTED, status: 'cancelled', next_step: null });
  return promise;
});

function openReply() {
  let answer;
  const promise = new Promise((resolve) => {
    answer = (state) => resolve(Response.json(state, { headers: { [API_HEADER]: '2' } }));
  });
  return { promise, answer };
}

async function startHolding() {
  const key = await queueGift({ terms: { gift_id: 'G' }, method: {}, summary: {} });
  await drain();
  await refreshGift(key);
  await drain();
  expect(asked.at(-1).body).toMatchObject({ seen: '1:pending:approve_prompt', wait_seconds: 20 });
  return { key, held: asked.at(-1) };
}

beforeEach(async () => {
  asked.length = 0;
  await database.get().outbox.clear();
});

test('a waiting gift has one request open, and keeps what that is told', async () => {
  const { key, held } = await startHolding();
  await drain();
  expect(asked).toHaveLength(2);
  held.answer({ ...PROMPTED, status: 'success', next_step: null });
  await expect.poll(async () => (await findGift({ key })).state.status).toBe('success');
});

test('a tap goes out beside a held request, whose late answer is dropped', async () => {
  const { key, held } = await startHolding();
  await cancelGift(key);
  await drain();
  expect((await findGift({ key })).state.status).toBe('cancelled');

  const transactions = vi.spyOn(database.get(), 'transaction');
  held.answer(PROMPTED);
  await expect.poll(() => transactions).toHaveBeenCalled();
  expect((await findGift({ key })).state.status).toBe('cancelled');
});
