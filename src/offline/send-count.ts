import type { saveCount, withdrawCount } from '#common/books/api/counts.ts';
import { accountCall } from './account-call.ts';
import { inOutbox, type OutboxCount } from './database.ts';
import type { Outcome } from './exchange.ts';
import { request, type ApiRequest } from './request.ts';
import { backOff, isFinal } from './send-rules.ts';

type Call = typeof saveCount | typeof withdrawCount;

/** Gives a count one try. What was typed meanwhile stays, and goes next. */
export async function sendCount(count: OutboxCount): Promise<void> {
  const { key, owner, revision, wish, signed } = count;
  const call = accountCall(count);
  const outcome = (await request<Call>(call as ApiRequest<Call>, { owner })) as Outcome<{
    version: string;
  }>;
  await inOutbox(async (outbox) => {
    if ((await outbox.get(key))?.revision !== revision) return;
    const change = (changes: Partial<OutboxCount>): Promise<number> => outbox.update(key, changes);
    if (outcome.kind !== 'ok' && !isFinal(outcome))
      await change(backOff(count, outcome, Date.now()));
    else if (wish !== 'save' || (signed && outcome.kind === 'ok')) await outbox.delete(key);
    else if (outcome.kind !== 'ok') await change({ dueAt: undefined, failure: outcome });
    else
      await change({
        dueAt: undefined,
        failure: undefined,
        wish: undefined,
        version: outcome.data.version,
      });
  });
}
