import { and, eq, inArray, isNotNull, lt } from 'drizzle-orm';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { deletePerson } from '#server/members/core/people.ts';
import { deleteAccountMessages } from '#server/messaging/core/remove-messages.ts';
import { forgetAddresses } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { idsOf } from '#server/platform/db/database.ts';
import { deleteUpload } from '#server/platform/uploads/upload-store.ts';
import { accounts } from '../core/tables/accounts.ts';

const UNCONFIRMED_KEPT_MS = 7 * DAY_MS;

/** Removes registrations that nobody confirmed. */
export function purgeUnconfirmedAccounts(ctx: LocalContext): Promise<void> {
  return inTransaction(ctx, async ({ db, clock }) => {
    const now = clock.now();
    const abandoned = and(
      eq(accounts.status, 'pending_confirmation'),
      isNotNull(accounts.passwordHash),
      lt(accounts.createdAt, addMs(now, -UNCONFIRMED_KEPT_MS)),
    );
    const batch = db.select({ id: accounts.id }).from(accounts).where(abandoned).limit(1000);
    const removed = await db
      .delete(accounts)
      .where(and(abandoned, inArray(accounts.id, batch)))
      .returning();
    await deleteAccountMessages(db, idsOf(removed));
    for (const { id, personId, avatarId } of removed) {
      await forgetAddresses(db, { id, personId });
      await deleteUpload(db, avatarId);
      await deletePerson(db, personId);
    }
  });
}
