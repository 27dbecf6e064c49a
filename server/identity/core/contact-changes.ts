import { eq } from 'drizzle-orm';
import type { ShownContactChange } from '#common/identity/api/contact-changes.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { contactChanges, type ContactChange } from './tables/accounts.ts';

export function readContactChange(db: Db, accountId: string): Promise<ContactChange | undefined> {
  return findRow(db, contactChanges, contactChanges.accountId, accountId);
}

export function showContactChange({ contacts, dueAt }: ContactChange): ShownContactChange {
  return { email: contacts.email, phone: contacts.sms, due_at: dueAt.toISOString() };
}

/** Stops the change that an admin asked for, if one is waiting. With no caller, the system does. */
export async function dropContactChange(
  tx: LocalContext,
  accountId: string,
  caller?: SignedInCaller,
): Promise<void> {
  const dropped = await tx.db
    .delete(contactChanges)
    .where(eq(contactChanges.accountId, accountId))
    .returning();
  if (dropped.length === 0) return;
  await auditStaff(tx, caller, {
    action: 'account.contact_change_dropped',
    subjectId: accountId,
  });
  await publishChange(tx, 'church', 'admins');
}
