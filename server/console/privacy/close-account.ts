import { and, eq, ne } from 'drizzle-orm';
import type { closeAccount as call } from '#common/identity/api/profile.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { forgetPin } from '#server/books/counts/pins.ts';
import { eraseApplicationsOf } from '#server/churches/applications/application-store.ts';
import { withdrawPayoutChangesBy } from '#server/churches/core/church-store.ts';
import { eraseBookings } from '#server/events/bookings/personal-data.ts';
import { eraseGiver } from '#server/giving/core/change-gifts.ts';
import { erasePlansAndMethods } from '#server/giving/recurring/remove-methods.ts';
import { dropChallenges } from '#server/identity/auth/challenges.ts';
import { endSessions } from '#server/identity/auth/sessions.ts';
import { verifyOwner } from '#server/identity/auth/verify-owner.ts';
import {
  auditAccount,
  deleteAccountRecords,
  lockAccount,
  updateAccount,
} from '#server/identity/core/account-store.ts';
import { isLastFullAdmin, RIGHTS_LOCK, writeRights } from '#server/identity/core/change-rights.ts';
import { readRights } from '#server/identity/core/read-rights.ts';
import { CHURCH_ADMINISTRATOR, FULL_ADMIN } from '#server/identity/core/seed-roles.ts';
import { accounts, type Account } from '#server/identity/core/tables/accounts.ts';
import { accountRoles } from '#server/identity/core/tables/permissions.ts';
import { leaveAllGroups } from '#server/members/core/church-groups.ts';
import { erasePerson } from '#server/members/core/people.ts';
import { eraseAnnouncements } from '#server/messaging/broadcasts/personal-data.ts';
import {
  deleteAccountMessages,
  deleteSignInCodes,
} from '#server/messaging/core/remove-messages.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { forgetAddresses } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { deleteUpload, deleteUploads } from '#server/platform/uploads/upload-store.ts';
import { ticketAttachments, ticketMessages, tickets } from '../core/tables/support.ts';

async function refuseLastAdministrator(db: Db, account: Account): Promise<void> {
  if (await isLastFullAdmin(db, account.id)) throw new ApiError('last_administrator');
  for (const { key, church } of (await readRights(db, account)).roles) {
    if (key !== FULL_ADMIN && !(key === CHURCH_ADMINISTRATOR && church?.status === 'approved'))
      continue;
    const [other] = await db
      .select({ id: accounts.id })
      .from(accountRoles)
      .innerJoin(
        accounts,
        and(eq(accounts.id, accountRoles.accountId), eq(accounts.status, 'active')),
      )
      .where(
        and(
          eq(accountRoles.roleKey, key),
          ne(accounts.id, account.id),
          church ? eq(accountRoles.churchId, church.id) : undefined,
        ),
      )
      .limit(1);
    if (!other) throw new ApiError('last_administrator');
  }
}

async function eraseRecords({ db }: LocalContext, account: Account): Promise<void> {
  const { id, personId } = account;
  const attached = db
    .select({ id: ticketAttachments.uploadId })
    .from(ticketAttachments)
    .innerJoin(ticketMessages, eq(ticketMessages.id, ticketAttachments.messageId))
    .innerJoin(tickets, eq(tickets.id, ticketMessages.ticketId))
    .where(eq(tickets.accountId, id));
  await deleteUploads(db, attached);
  await db.delete(tickets).where(eq(tickets.accountId, id));
  await deleteAccountRecords(db, id);
  await deleteAccountMessages(db, [id]);
  await deleteSignInCodes(db, account.phone);
  await deleteUpload(db, account.avatarId);
  await erasePerson(db, personId);
}

export async function closeAccount(
  ctx: PaymentContext,
  proof: ParsedInput<typeof call>['body'],
  caller: SignedInCaller,
): Promise<void> {
  const { id } = await verifyOwner(ctx, caller.principal.user._id, proof);
  await inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, RIGHTS_LOCK);
    const account = await lockAccount(tx.db, id);
    await refuseLastAdministrator(tx.db, account);
    await erasePlansAndMethods(tx, account);
    await eraseGiver(tx, id);
    await eraseBookings(tx, id);
    await eraseRecords(tx, account);
    await eraseApplicationsOf(tx.db, id);
    await withdrawPayoutChangesBy(tx.db, account.personId);
    await writeRights(tx.db, account, { roles: [] });
    await dropChallenges(tx.db, id);
    await forgetPin(tx.db, id);
    await endSessions(tx, id);
    await updateAccount(tx.db, id, {
      status: 'closed',
      email: null,
      emailConfirmed: false,
      phone: null,
      phoneConfirmed: false,
      passwordHash: null,
      churchId: null,
      registeredChurchName: null,
      mfaMethod: null,
      mfaSecret: null,
      recoveryCodeHashes: [],
    });
    await leaveAllGroups(tx.db, account.personId);
    await eraseAnnouncements(tx.db, account.personId);
    await auditAccount(tx, account, 'closed', caller, {
      before: { status: account.status },
      after: { status: 'closed' },
    });
    await forgetAddresses(tx.db, account);
  });
}
