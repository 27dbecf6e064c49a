import { eq } from 'drizzle-orm';
import { ApiError } from '../../api-error.ts';
import { inTransaction, type LocalContext } from '../../context.ts';
import { onlyRow } from '../../db/database.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { refuseStale } from '../../lists/versions.ts';
import { announce, announceToChurches } from '../../live/announce.ts';
import { auditStaff } from '../audit/record-audit.ts';
import { idsOfPlace } from '../churches/find-church.ts';
import { getSettlementInReach } from './explain-settlement.ts';
import { flagsOf, lockSettlements, needsLook, reviewedPart } from './settlement-rules.ts';
import { settlements, type Settlement } from './tables.ts';

/** Takes a settlement out of the flagged ones, and tells its church why. No figure changes. */
export function reviewSettlement(
  ctx: LocalContext,
  id: string,
  { note, version }: { note: string; version: string },
  caller: SignedInCaller,
): Promise<Settlement> {
  return inTransaction(ctx, async (tx) => {
    const { churchId } = await getSettlementInReach(
      tx.db,
      caller.principal,
      'Settlement:CanResolve',
      id,
    );
    await lockSettlements(tx.db, churchId);
    const own = eq(settlements.id, id);
    const before = onlyRow(await tx.db.select().from(settlements).where(own));
    const now = tx.clock.now();
    refuseStale(version, reviewedPart(before, now));
    const flags = flagsOf(before, now);
    if (flags.length === 0) throw new ApiError('not_flagged');

    const review = { reviewNote: note, reviewedAt: now, reviewedFlags: flags };
    await tx.db.update(settlements).set(review).where(own);
    const name = before.gatewaySettlementId;
    await auditStaff(tx, caller, {
      action: 'settlement.resolved',
      subjectId: id,
      churchId,
      before: { name, flagged: needsLook(before, now), note: before.reviewNote },
      after: { name, flagged: false, note },
    });
    await announceToChurches(tx, idsOfPlace(before));
    await announce(tx, 'church', 'admins');
    return { ...before, ...review };
  });
}
