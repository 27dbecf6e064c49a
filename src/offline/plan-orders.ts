import type { Plan } from '#common/giving/api/recurring.ts';
import type { Call } from '#common/platform/api/call.ts';
import { accountCall } from './account-call.ts';
import { currentOwner } from './current-session.ts';
import { database, inOutbox, type PlanOrder } from './database.ts';
import type { Outcome } from './exchange.ts';
import { request, type ApiRequest } from './request.ts';
import { backOff, isDue, isFinal, isSigned } from './send-rules.ts';

/** The signed-in member's changes to recurring offerings, in the order that they were made. */
export async function listOrders(): Promise<PlanOrder[]> {
  const own = await database.get().outbox.where({ owner: currentOwner() }).toArray();
  return own.filter((entry) => entry.kind === 'plan');
}

function changeOrder(key: number, changes: Partial<PlanOrder>): Promise<number> {
  return inOutbox((outbox) => outbox.update(key, { ...changes, changedAt: Date.now() }));
}

/** Sends those that are waiting, strictly in turn: a pause must not overtake the resume before it. */
export async function sendOrders(eager: boolean): Promise<void> {
  for (;;) {
    const waiting = (await listOrders()).filter((order) => order.wish);
    const [order] = waiting;
    if (!order || !waiting.some((each) => isDue(each, Date.now(), eager))) return;
    const { key, owner } = order;
    if (isSigned(order)) {
      // What was left from an earlier session is still on its way, and the rest wait as long.
      for (const each of waiting) await changeOrder(each.key, { dueAt: order.dueAt });
      return;
    }
    const call = accountCall(order);
    const outcome = (await request<Call>(call as ApiRequest<Call>, { owner })) as Outcome<Plan>;
    const done = { wish: undefined, dueAt: undefined };
    if (outcome.kind === 'ok')
      await changeOrder(key, { ...done, failure: undefined, answer: outcome.data });
    else if (isFinal(outcome)) await changeOrder(key, { ...done, failure: outcome });
    else {
      const later = backOff(order, outcome, Date.now());
      for (const each of waiting) await changeOrder(each.key, later);
      return;
    }
  }
}
