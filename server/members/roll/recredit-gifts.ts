import type { SQL } from 'drizzle-orm';
import { changeGifts } from '#server/giving/core/change-gifts.ts';
import type { Credit } from '#server/giving/core/credit-gift.ts';
import { accountsLinkedTo, refreshVisibility } from '#server/giving/core/gift-visibility.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/http/route.ts';

/** Attaches some gifts to a member, or detaches them. Each is in the audit trail. Gives how many. */
export async function recreditGifts(
  tx: LocalContext,
  caller: SignedInCaller,
  which: SQL | undefined,
  credit: Omit<Credit, 'mergedFromId'>,
): Promise<number> {
  const changed = await changeGifts(tx, which, { ...credit, mergedFromId: null });
  for (const { id, churchId, entryId } of changed)
    await auditStaff(tx, caller, {
      action: credit.entryId === null ? 'gift.detached' : 'gift.attached',
      subjectId: id,
      churchId,
      before: { member_id: entryId },
      after: { member_id: credit.entryId },
    });
  const entryIds = new Set(changed.flatMap(({ entryId }) => [entryId, credit.entryId]));
  await refreshVisibility(
    tx,
    await accountsLinkedTo(
      tx,
      [...entryIds].filter((id) => id !== null),
    ),
  );
  return changed.length;
}
