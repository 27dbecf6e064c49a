import { eq } from 'drizzle-orm';
import type { ChurchPlan } from '#common/api/church-plans.ts';
import { ApiError } from '../../api-error.ts';
import { inTransaction } from '../../context.ts';
import { onlyRow } from '../../db/database.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { announceToChurches } from '../../live/announce.ts';
import { lineOf } from '../churches/find-church.ts';
import type { PaymentContext } from '../payments/purpose.ts';
import { pauseByStaff } from '../recurring/change-plan.ts';
import { lockPlan } from '../recurring/plan-store.ts';
import { plans } from '../recurring/tables.ts';
import { giverSightOf } from './giver-sight.ts';
import { showPlans } from './list-church-plans.ts';

/** Another church's is as good as none. */
export async function pauseInReach(
  ctx: PaymentContext,
  id: string,
  { principal, address }: SignedInCaller,
): Promise<ChurchPlan> {
  const [plan] = await ctx.db.select().from(plans).where(eq(plans.id, id));
  const line = plan ? (await lineOf(ctx.db, plan.churchId)).map((church) => church.id) : [];
  if (!plan || !principal.ability.can('Refund:CanCreate', { _id: id, church_line: line }))
    throw new ApiError('plan_not_found', { field: 'id' });
  await inTransaction(ctx, async (tx) => {
    await pauseByStaff(tx, await lockPlan(tx.db, id), { personId: principal.personId, address });
    await announceToChurches(tx, [plan.churchId]);
  });
  return onlyRow(await showPlans(ctx, [id], giverSightOf(principal)));
}
