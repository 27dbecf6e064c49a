import { eq } from 'drizzle-orm';
import type { ChurchPlan } from '#common/giving/api/church-plans.ts';
import { ancestryOf } from '#server/churches/core/find-church.ts';
import { giverVisibilityOf } from '#server/identity/core/giver-visibility.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction } from '#server/platform/context.ts';
import { idsOf, onlyRow } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/http/route.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import { plans } from '../core/tables/recurring.ts';
import { pauseByStaff } from '../recurring/change-plan.ts';
import { lockPlan } from '../recurring/plan-store.ts';
import { showPlans } from './list-church-plans.ts';

/** Another church's is as good as none. */
export async function pauseAuthorizedPlan(
  ctx: PaymentContext,
  id: string,
  { principal, address }: SignedInCaller,
): Promise<ChurchPlan> {
  const [plan] = await ctx.db.select().from(plans).where(eq(plans.id, id));
  const line = plan ? idsOf(await ancestryOf(ctx.db, plan.churchId)) : [];
  if (!plan || !principal.ability.can('Refund:CanCreate', { _id: id, church_line: line }))
    throw new ApiError('plan_not_found', { field: 'id' });
  await inTransaction(ctx, async (tx) => {
    await pauseByStaff(tx, await lockPlan(tx.db, id), { personId: principal.personId, address });
    await publishToChurches(tx, [plan.churchId]);
  });
  return onlyRow(await showPlans(ctx, [id], giverVisibilityOf(principal)));
}
