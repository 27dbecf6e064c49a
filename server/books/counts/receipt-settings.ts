import type { Church } from '#server/churches/core/tables/churches.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { countSettings } from '../core/tables/counts.ts';

export async function sendsReceiptsBySms(db: Db, churchId: string): Promise<boolean> {
  const settings = await findRow(db, countSettings, countSettings.churchId, churchId);
  return settings?.receiptsBySms ?? false;
}

export function chooseReceiptsBySms(
  ctx: LocalContext,
  church: Church,
  receiptsBySms: boolean,
  caller: SignedInCaller,
): Promise<void> {
  const churchId = church.id;
  return inTransaction(ctx, async (tx) => {
    const before = await sendsReceiptsBySms(tx.db, churchId);
    if (before === receiptsBySms) return;
    await tx.db
      .insert(countSettings)
      .values({ churchId, receiptsBySms })
      .onConflictDoUpdate({ target: countSettings.churchId, set: { receiptsBySms } });
    await auditStaff(tx, caller, {
      action: 'count_receipts.changed',
      subjectId: churchId,
      churchId,
      before: { by_sms: before },
      after: { by_sms: receiptsBySms },
    });
    await publishToChurches(tx, [churchId]);
  });
}
