import { and, eq, inArray, ne, notExists, or, sql } from 'drizzle-orm';
import { forgetPin } from '#server/books/counts/pins.ts';
import { eraseApplicationsOf } from '#server/churches/applications/application-store.ts';
import { payoutChanges } from '#server/churches/core/tables/payout-changes.ts';
import { eraseBookings } from '#server/events/bookings/personal-data.ts';
import { gifts } from '#server/giving/core/tables/gifts.ts';
import { eraseGivingHabits } from '#server/giving/recurring/remove-methods.ts';
import { dropChallenges } from '#server/identity/auth/challenges.ts';
import { endSessions } from '#server/identity/auth/sessions.ts';
import { forgetAccountMessages } from '#server/identity/core/account-messages.ts';
import { auditAccount, lockAccount, updateAccount } from '#server/identity/core/account-store.ts';
import { isLastFullAdmin } from '#server/identity/core/guard-rights.ts';
import { verifyPassword } from '#server/identity/core/passwords.ts';
import { readRights } from '#server/identity/core/read-rights.ts';
import { CHURCH_ADMINISTRATOR, FULL_ADMIN } from '#server/identity/core/ship-roles.ts';
import {
  accounts,
  contactChanges,
  invitations,
  knownDevices,
  type Account,
} from '#server/identity/core/tables/accounts.ts';
import { notifications } from '#server/identity/core/tables/notifications.ts';
import { accountRoles } from '#server/identity/core/tables/permissions.ts';
import { accessLogs } from '#server/identity/core/tables/sign-ins.ts';
import { RIGHTS_LOCK, writeRights } from '#server/identity/core/write-rights.ts';
import { groupMembers, people, rollEntries } from '#server/members/core/tables/people.ts';
import { eraseAnnouncements } from '#server/messaging/broadcasts/personal-data.ts';
import { messages } from '#server/messaging/core/tables/messages.ts';
import { cancelPayment } from '#server/payments/core/cancel-payment.ts';
import type { PaymentContext, PaymentTx } from '#server/payments/core/purpose.ts';
import { attempts, payments, refunds } from '#server/payments/core/tables/payments.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { forgetAddresses } from '#server/platform/audit/forget-addresses.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/http/route.ts';
import { uploads } from '#server/platform/uploads/tables.ts';
import { deleteUpload } from '#server/platform/uploads/upload-store.ts';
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

/** Gifts keep their amounts, days and references, and lose all that points to a person. */
async function eraseFromGifts(tx: PaymentTx, { id: accountId }: Account): Promise<void> {
  const { db } = tx;
  const open = and(
    eq(gifts.accountId, accountId),
    inArray(gifts.status, ['awaiting_giver', 'pending', 'failed']),
  );
  for (const { id } of await db.select({ id: gifts.id }).from(gifts).where(open)) {
    await cancelPayment(tx, id, 'cancelled_by_giver');
  }
  // A gift that was only credited to them holds its payer's details, and the church's credit stays with its roll.
  const ended = and(
    eq(gifts.ownerId, accountId),
    inArray(gifts.status, ['success', 'refunded', 'cancelled']),
  );
  const theirs = db.select({ id: gifts.id }).from(gifts).where(ended);
  await db.update(payments).set({ payerEmail: null }).where(inArray(payments.id, theirs));
  await db.update(attempts).set({ phone: null }).where(inArray(attempts.paymentId, theirs));
  const purposes = db
    .select({ purpose: sql`unnest(array['receipt:' || ${gifts.id}, 'reminder:' || ${gifts.id}])` })
    .from(gifts)
    .where(ended);
  await db.delete(messages).where(inArray(messages.purpose, purposes));
  const blank = {
    note: null,
    memberNumber: null,
    receiptEmail: null,
    receiptPhone: null,
    remindedTo: null,
    wallet: null,
  };
  await db.update(gifts).set(blank).where(ended);
  await db.update(refunds).set({ reason: null }).where(inArray(refunds.paymentId, theirs));
}

async function eraseRecords({ db }: LocalContext, account: Account): Promise<void> {
  const { id, personId } = account;
  const attached = db
    .select({ id: ticketAttachments.uploadId })
    .from(ticketAttachments)
    .innerJoin(ticketMessages, eq(ticketMessages.id, ticketAttachments.messageId))
    .innerJoin(tickets, eq(tickets.id, ticketMessages.ticketId))
    .where(eq(tickets.accountId, id));
  await db.delete(uploads).where(inArray(uploads.id, attached));
  await db.delete(tickets).where(eq(tickets.accountId, id));
  await db.delete(notifications).where(eq(notifications.accountId, id));
  await db.delete(accessLogs).where(eq(accessLogs.accountId, id));
  for (const table of [invitations, contactChanges, knownDevices])
    await db.delete(table).where(eq(table.accountId, id));
  await forgetAccountMessages(db, [id]);
  await deleteUpload(db, account.avatarId);

  // A church's roll is its own record of its members, and is not the account's to erase.
  const offRoll = notExists(
    db.select().from(rollEntries).where(eq(rollEntries.personId, people.id)),
  );
  const selves = or(eq(people.id, personId), eq(people.mergedIntoId, personId));
  await db.update(people).set({ name: null, phone: null, email: null }).where(and(selves, offRoll));
}

export async function closeAccount(
  ctx: PaymentContext,
  password: string,
  caller: SignedInCaller,
): Promise<void> {
  const { id } = await verifyPassword(ctx, caller.principal.user._id, password);
  await inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, RIGHTS_LOCK);
    const account = await lockAccount(tx.db, id);
    await refuseLastAdministrator(tx.db, account);
    await eraseGivingHabits(tx, account);
    await eraseFromGifts(tx, account);
    await eraseBookings(tx, id);
    await eraseRecords(tx, account);
    await eraseApplicationsOf(tx.db, id);
    const asked = and(
      eq(payoutChanges.requestedBy, account.personId),
      ne(payoutChanges.status, 'approving'),
    );
    await tx.db.delete(payoutChanges).where(asked);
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
    await tx.db.delete(groupMembers).where(eq(groupMembers.personId, account.personId));
    await eraseAnnouncements(tx.db, account.personId);
    await auditAccount(tx, account, 'closed', caller, {
      before: { status: account.status },
      after: { status: 'closed' },
    });
    await forgetAddresses(tx.db, account);
  });
}
