import { eq } from 'drizzle-orm';
import type { NewPlan } from '#common/giving/api/recurring.ts';
import { getPayableChurch } from '#server/churches/core/find-church.ts';
import { todayAt } from '#server/churches/core/local-day.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, onlyRow } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { digest } from '#server/platform/tokens.ts';
import { plans } from '../core/tables/recurring.ts';
import { activeFrom } from './plan-clock.ts';
import { auditPlan, updatePlan, writeLines } from './plan-store.ts';
import {
  auditedTerms,
  readPlanMethod,
  readPrice,
  assertValidSchedule,
  assertRoomForPlan,
  scheduleOf,
} from './read-terms.ts';

/** Sets up a recurring offering with no gift now. Safe to repeat. */
export function createPlan(
  ctx: LocalContext,
  request: NewPlan,
  { principal, address }: SignedInCaller,
): Promise<void> {
  const { plan_id: id, lines, currency } = request;
  const accountId = principal.user._id;
  const terms = digest(JSON.stringify([accountId, request]));

  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, `plan:${id}`);
    const [known] = await tx.db.select().from(plans).where(eq(plans.id, id));
    if (known?.terms === terms) return;
    if (known) throw new ApiError('plan_conflict', { field: 'plan_id' });

    const church = await getPayableChurch(tx.db, request.church_id);
    const today = todayAt(tx, church);
    const schedule = scheduleOf(request, today);
    assertValidSchedule(schedule, today);
    await assertRoomForPlan(tx, accountId);
    const row = {
      ...schedule,
      ...(await readPrice(tx, church.id, request)),
      ...(await readPlanMethod(tx, request.method, { accountId, currency }, schedule.startDay)),
      id,
      terms,
      accountId,
      churchId: church.id,
      status: 'starting' as const,
      currency,
      note: request.note || null,
      anonymous: request.anonymous ?? false,
      // Someone who has just asked for a charge today needs no reminder of it.
      remindedFor: today,
      createdAt: tx.clock.now(),
    };
    const added = onlyRow(await tx.db.insert(plans).values(row).returning());
    await writeLines(tx.db, id, lines);
    const plan = await updatePlan(tx, added, activeFrom({ plan: added, church }, today));
    await auditPlan(tx, plan, 'created', {
      personId: principal.personId,
      address,
      after: auditedTerms(plan, lines),
    });
  });
}
