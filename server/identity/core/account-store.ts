import { and, desc, eq, sql } from 'drizzle-orm';
import type { AuditVerb } from '#common/platform/audit.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { recordAudit, type AuditEntry } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import type { Caller } from '#server/platform/principal.ts';
import { COLUMNS, type Contact } from './contact.ts';
import {
  accounts,
  contactChanges,
  invitations,
  knownDevices,
  type Account,
} from './tables/accounts.ts';
import { notifications } from './tables/notifications.ts';
import { accessLogs } from './tables/sign-ins.ts';

/** The privacy notice in `locales`. Raise it when the notice changes. */
export const PRIVACY_NOTICE_VERSION = 1;
const MAX_UNCONFIRMED = 3;

type NewAccount = Omit<typeof accounts.$inferInsert, 'id' | 'createdAt'>;

export async function addAccount(tx: LocalContext, account: NewAccount): Promise<Account> {
  const now = tx.clock.now();
  const row = { passwordChangedAt: now, ...account, id: tx.ids.uuid(), createdAt: now };
  return onlyRow(await tx.db.insert(accounts).values(row).returning());
}

/** Made for an invitation that has not been accepted, so that nobody can sign in to it yet. */
export function isInvitee({ passwordHash, registeredByCode }: Account): boolean {
  return passwordHash === null && !registeredByCode;
}

export async function getAccount(db: Db, id: string): Promise<Account> {
  return onlyRow([await findRow(db, accounts, accounts.id, id)]);
}

/** Every change to an account, its sessions or its challenges takes this lock first. */
export async function lockAccount(tx: Db, id: string): Promise<Account> {
  const account = await findRow(tx, accounts, accounts.id, id, 'no key update');
  if (!account || account.status === 'closed') throw new ApiError('not_found');
  return account;
}

export async function updateAccount(
  db: Db,
  id: string,
  changes: Partial<Account>,
): Promise<Account> {
  return onlyRow(await db.update(accounts).set(changes).where(eq(accounts.id, id)).returning());
}

/** The church that an account registered is approved, and becomes its own unless it has one. */
export async function adoptRegisteredChurch(db: Db, id: string, churchId: string): Promise<void> {
  await db
    .update(accounts)
    .set({ registeredChurchName: null, churchId: sql`coalesce(${accounts.churchId}, ${churchId})` })
    .where(eq(accounts.id, id));
}

/** Deletes its notifications, sign-in log, invitations, contact changes and known devices. */
export async function deleteAccountRecords(db: Db, id: string): Promise<void> {
  for (const table of [notifications, accessLogs, invitations, contactChanges, knownDevices])
    await db.delete(table).where(eq(table.accountId, id));
}

function findByContact(
  db: Db,
  { channel, recipient }: Contact,
  confirmed: boolean,
): Promise<Account[]> {
  const columns = COLUMNS[channel];
  return db
    .select()
    .from(accounts)
    .where(and(eq(accounts[columns.value], recipient), eq(accounts[columns.confirmed], confirmed)))
    .orderBy(desc(accounts.createdAt))
    .limit(MAX_UNCONFIRMED);
}

/** The account that has proved an address or number to be its own. */
export async function findOwner(db: Db, contact: Contact): Promise<Account | undefined> {
  return (await findByContact(db, contact, true))[0];
}

/** The latest accounts to give an address or number without proving it. */
export function findClaimants(db: Db, contact: Contact): Promise<Account[]> {
  return findByContact(db, contact, false);
}

/** Records what was done to an account: by the signed-in caller if there is one, else by its owner. */
export function auditAccount(
  tx: LocalContext,
  account: Account,
  what: AuditVerb,
  caller: Caller,
  change: Pick<AuditEntry, 'before' | 'after'> = {},
): Promise<void> {
  const personId = caller.principal?.personId ?? account.personId;
  return recordAudit(tx, {
    action: `account.${what}`,
    subjectId: account.id,
    personId,
    address: caller.address,
    ...change,
  });
}
