import { useEffect } from 'react';
import { listOwnPlans, type Plan } from '#common/giving/api/recurring.ts';
import { isClosed, type PlanStatus } from '#common/giving/recurring/plans.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { api, cached } from '#src/lib/api.ts';
import { useLiveQuery } from '#src/lib/use-live-query.ts';
import { ON_EACH_VISIT, useQueryState, type QueryState } from '#src/lib/use-query-state.ts';
import { currentOwner } from '#src/offline/current-session.ts';
import { inOutbox, type PlanOrder } from '#src/offline/database.ts';
import { listOrders } from '#src/offline/plan-orders.ts';

const { usePlansQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    plans: build.query(
      cached(() => ({ call: listOwnPlans, query: { limit: MAX_PAGE_SIZE } }), 'giving'),
    ),
  }),
});

export interface PlanView {
  /** As the server last gave it. Waiting changes are not in it. */
  plan: Plan;
  waiting: PlanOrder[];
  refused: PlanOrder[];
}

const NONE: PlanOrder[] = [];

function newOrder(planId: string, action: PlanOrder['action']): Omit<PlanOrder, 'key'> {
  return { kind: 'plan', owner: currentOwner(), planId, action, revision: 0, failures: 0 };
}

/** Stores a change before anything is sent. A second tap finds it there. */
export function queueOrder(
  planId: string,
  action: PlanOrder['action'],
  day?: string,
): Promise<void> {
  return inOutbox(async (outbox) => {
    const own = await outbox.where({ owner: currentOwner() }).toArray();
    const last = own
      .filter((entry) => entry.kind === 'plan')
      .findLast((order) => order.planId === planId && order.wish);
    if (last?.action === action && last.day === day) return;
    await outbox.add({ ...newOrder(planId, action), day, wish: 'change', dueAt: Date.now() });
  });
}

/** Shows an answer that did not come through the outbox, until the list has caught up with it. */
export async function keepPlan(answer: Plan): Promise<void> {
  await inOutbox((outbox) => outbox.add({ ...newOrder(answer._id, 'resume'), answer }));
}

export function dropOrders(orders: PlanOrder[]): Promise<void> {
  return inOutbox((outbox) => outbox.bulkDelete(orders.map(({ key }) => key)));
}

/** The status that a plan will have once its waiting changes are through. */
export function pendingStatus({ plan, waiting }: PlanView): PlanStatus {
  const last = waiting.findLast(({ day }) => day === undefined)?.action;
  if (last === undefined || isClosed(plan.status)) return plan.status;
  return last === 'cancel' ? 'cancelled' : last === 'pause' ? 'paused' : 'active';
}

/** The member's recurring offerings from the device, with what is waiting to be sent about each. */
export function usePlans(when: object = ON_EACH_VISIT): QueryState<PlanView[]> {
  const query = useQueryState(usePlansQuery(undefined, when));
  const orders = useLiveQuery(listOrders, NONE);
  const listed = query.data?.data;

  useEffect(() => {
    const caughtUp = orders?.filter(
      ({ answer }) =>
        answer &&
        listed?.some(({ _id, revision }) => _id === answer._id && revision >= answer.revision),
    );
    if (caughtUp?.length) dropOrders(caughtUp).catch(() => undefined);
  }, [orders, listed]);

  if (!listed || !orders) return { ...query, data: undefined };
  const known = [...listed, ...orders.flatMap(({ answer }) => answer ?? [])];
  const data = [...groupBy(known, (plan) => plan._id).values()].map((versions) => {
    const plan = versions.reduce((latest, each) =>
      each.revision > latest.revision ? each : latest,
    );
    const own = orders.filter(({ planId }) => planId === plan._id);
    return {
      plan,
      waiting: own.filter(({ wish }) => wish),
      refused: own.filter(({ wish, failure }) => !wish && failure),
    };
  });
  return { ...query, data };
}
