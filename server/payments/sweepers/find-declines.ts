import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import { callGateway } from '#server/platform/limits/call-gateway.ts';
import { attemptReference } from '../core/payment-store.ts';
import type { PaymentContext } from '../core/purpose.ts';
import { BATCH_SIZE, checkPayments } from './sweep-watched.ts';

/** A prompt lasts three minutes. */
const LOOK_BACK_MS = 4 * MINUTE_MS;
const MOST_PAGES = 3;

/**
 * Few of a waiting crowd decline, and one page of the gateway's failed transactions names a hundred of them.
 * Like a webhook, the list only makes us ask.
 */
export async function findDeclines(ctx: PaymentContext): Promise<void> {
  const watched = ctx.watches.all();
  if (watched.length <= BATCH_SIZE) return;
  const idOf = new Map(watched.map((each) => [attemptReference(each, each.attempt), each.id]));
  const since = addMs(ctx.clock.now(), -LOOK_BACK_MS);

  async function readFrom(cursor: string | null, page: number): Promise<void> {
    const answer = await callGateway(ctx, 'transactions', 'background', (gateway) =>
      gateway.listTransactions(since, cursor, { onlyFailed: true }),
    );
    if (answer.kind !== 'ok') return;
    const { rows, next } = answer.value;
    const ids = rows.flatMap(({ reference }) => idOf.get(reference) ?? []);
    await Promise.all([
      ids.length > 0 && checkPayments(ctx, ids),
      next !== null && page < MOST_PAGES && readFrom(next, page + 1),
    ]);
  }
  await readFrom(null, 1);
}
