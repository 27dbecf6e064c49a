import { eq } from 'drizzle-orm';
import { idsOfPlace } from '#server/churches/core/find-church.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { assertVersion } from '#server/platform/lists/versions.ts';
import { publishChange, publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { settlements, type Settlement } from '../core/tables/settlements.ts';
import { getAuthorizedSettlement } from './explain-settlement.ts';
import { flagsOf, lockSettlements, needsReview, reviewedPart } from './settlement-rules.ts';

/** Takes a settlement out of the flagged ones, and tells its church why. No figure changes. */
export function reviewSettlement(
  ctx: LocalContext,
  id: string,
  { note, version }: { note: string; version: string },
  caller: SignedInCaller,
): Promise<Settlement> {
  return inTransaction(ctx, async (tx) => {
    const { churchId } = await getAuthorizedSettlement(
      tx.db,
      caller.principal,
      'Settlement:CanResolve',
      id,
    );
    await lockSettlements(tx.db, churchId);
    const own = eq(settlements.id, id);
    const before = onlyRow(await tx.db.select().from(settlements).where(own));
    const now = tx.clock.now();
    assertVersion(version, reviewedPart(before, now));
    const flags = flagsOf(before, now);
    if (flags.length === 0) throw new ApiError('not_flagged');

    const review = { reviewNote: note, reviewedAt: now, reviewedFlags: flags };
    await tx.db.update(settlements).set(review).where(own);
    const name = before.gatewaySettlementId;
    await auditStaff(tx, caller, {
      action: 'settlement.resolved',
      subjectId: id,
      churchId,
      before: { name, flagged: needsReview(before, now), note: before.reviewNote },
      after: { name, flagged: false, note },
    });
    await publishToChurches(tx, idsOfPlace(before));
    await publishChange(tx, 'church', 'admins');
    return { ...before, ...review };
  });
}
