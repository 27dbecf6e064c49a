import * as calls from '#common/giving/api/recurring.ts';
import type { Plan } from '#common/giving/api/recurring.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import { readOne } from '#server/platform/lists/listing.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { cancel, changeOwnPlan, pause, resume, type PlanChange } from './change-plan.ts';
import { createPlan } from './create-plan.ts';
import { ownPlans } from './describe-plans.ts';
import { editPlan } from './edit-plan.ts';
import { skipDay, unskipDay } from './skip-day.ts';

export function recurringRoutes(ctx: PaymentContext): Route[] {
  async function show(id: string, { principal }: SignedInCaller): Promise<Plan> {
    const plan = await readOne(ctx.db, ownPlans(ctx, principal.user._id), id);
    if (!plan) throw new ApiError('plan_not_found', { field: 'id' });
    return plan;
  }
  const change = (
    { params, caller }: { params: { id: string }; caller: SignedInCaller },
    how: PlanChange,
  ): Promise<Plan> =>
    changeOwnPlan(ctx, params.id, caller, how).then(() => show(params.id, caller));

  return [
    listRoute(ctx.db, calls.listOwnPlans, ({ query, caller }) =>
      ownPlans(ctx, caller.principal.user._id, query.status),
    ),
    route(calls.createPlan, ({ body, caller }) =>
      createPlan(ctx, body, caller).then(() => show(body.plan_id, caller)),
    ),
    route(calls.getOwnPlan, ({ params, caller }) => show(params.id, caller)),
    route(calls.editPlan, (request) => change(request, editPlan(request.body))),
    route(calls.cancelPlan, (request) => change(request, cancel)),
    route(calls.pausePlan, (request) => change(request, pause)),
    route(calls.resumePlan, (request) => change(request, resume)),
    route(calls.skipPlanDay, (request) => change(request, skipDay(request.body?.day))),
    route(calls.unskipPlanDay, (request) => change(request, unskipDay(request.body.day))),
  ];
}
