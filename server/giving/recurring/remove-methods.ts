import { and, asc, eq } from 'drizzle-orm';
import { isClosed } from '#common/giving/recurring/plans.ts';
import type { Account } from '#server/identity/core/tables/accounts.ts';
import type { PaymentTx } from '#server/payments/core/purpose.ts';
import { eraseCardLabels, eraseMethod, methodsOf } from '#server/payments/core/saved-methods.ts';
import type { SavedMethodRow } from '#server/payments/core/tables/saved-methods.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { plans } from '../core/tables/recurring.ts';
import { cancel, pauseForProblem } from './change-plan.ts';
import { lockPlan, type Actor } from './plan-store.ts';

async function remove(tx: LocalContext, method: SavedMethodRow, who: Actor): Promise<void> {
  const using = await tx.db
    .select({ id: plans.id })
    .from(plans)
    .where(and(eq(plans.savedCardId, method.id), eq(plans.status, 'active')))
    .orderBy(asc(plans.id))
    .for('no key update');
  await eraseMethod(tx, method, who);
  for (const { id } of using) await pauseForProblem(tx, await lockPlan(tx.db, id), 'card_removed');
}

/** Forgets a card or wallet, and pauses the recurring offerings that need it. */
export function removeOwnMethod(
  ctx: LocalContext,
  id: string,
  { principal, address }: SignedInCaller,
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    const method = (await methodsOf(tx.db, principal.user._id)).find((each) => each.id === id);
    if (!method) throw new ApiError('card_not_found', { field: 'id' });
    await remove(tx, method, { personId: principal.personId, address });
  });
}

export async function removeCardsOf(
  tx: LocalContext,
  accountId: string,
  who: Actor,
): Promise<void> {
  for (const method of await methodsOf(tx.db, accountId))
    if (method.card) await remove(tx, method, who);
}

/** For an account that is closing: ends every plan, and leaves no card, number or note. */
export async function erasePlansAndMethods(
  tx: PaymentTx,
  { id: accountId, personId }: Account,
): Promise<void> {
  const own = eq(plans.accountId, accountId);
  for (const { id, status } of await tx.db.select().from(plans).where(own).orderBy(asc(plans.id))) {
    if (!isClosed(status)) await cancel(tx, await lockPlan(tx.db, id), { personId });
  }
  await tx.db.update(plans).set({ note: null, phone: null }).where(own);
  for (const method of await methodsOf(tx.db, accountId))
    await eraseMethod(tx, method, { personId });
  await eraseCardLabels(tx.db, accountId);
}
