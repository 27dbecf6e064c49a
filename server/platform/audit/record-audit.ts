import { and, eq, isNotNull, isNull, or, sql } from 'drizzle-orm';
import {
  splitAction,
  type AuditList,
  type AuditSubject,
  type AuditVerb,
} from '#common/platform/audit.ts';
import type { LocalContext } from '../context.ts';
import { queryRows, type Db } from '../db/database.ts';
import { addRow } from '../db/row-queries.ts';
import type { SignedInCaller } from '../principal.ts';
import { auditEntries } from './tables.ts';

export type AuditEntry = Omit<
  typeof auditEntries.$inferInsert,
  'id' | 'at' | 'action' | 'byGiver'
> & {
  /** The kind of subject, then what happened to it: `gift.cancelled`. */
  action: `${AuditSubject}.${AuditVerb}` | `${AuditList}.exported`;
};

const OF_GIVERS = new Set(['gift', 'recurring_offering', 'saved_method']);
const BY_STAFF = new Set([
  'gift.attached',
  'gift.detached',
  'gift.tithe_months_corrected',
  'recurring_offering.paused_by_staff',
]);

/** Whether someone acted on their own gift, recurring offering or saved method. */
async function isByGiver(db: Db, { action, personId, address }: AuditEntry): Promise<boolean> {
  const [subject] = splitAction(action);
  if (!OF_GIVERS.has(subject) || BY_STAFF.has(action) || !(personId ?? address)) return false;
  if (subject === 'gift' || !personId) return true;
  // An admin's change to an account can remove its cards.
  const asAdmin = sql`select 1 from accounts where person_id = ${personId} and kind = 'admin'`;
  return (await queryRows(db, asAdmin)).length === 0;
}

export function withoutPeople(snapshot: unknown): unknown {
  if (snapshot === null || typeof snapshot !== 'object') return snapshot;
  return Object.fromEntries(
    Object.entries(snapshot).filter(([key]) => !/person|account|member_id/u.test(key)),
  );
}

function withoutGiver(entry: AuditEntry): typeof entry & { byGiver: true } {
  const [before, after] = [entry.before, entry.after].map(withoutPeople);
  return { ...entry, before, after, personId: null, address: null, byGiver: true };
}

/**
 * Call inside the transaction that makes the change. What a giver does is kept without who they
 * are or where they were: the trail is for good, and any gift may be anonymous or become so.
 */
export async function recordAudit(tx: LocalContext, entry: AuditEntry): Promise<void> {
  const kept = (await isByGiver(tx.db, entry)) ? withoutGiver(entry) : entry;
  await addRow(tx.db, auditEntries, { ...kept, id: tx.ids.uuid(), at: tx.clock.now() });
}

/** Who an entry is by. With no caller, it is by the system. */
function actorOf(caller: SignedInCaller | undefined): Pick<AuditEntry, 'personId' | 'address'> {
  return { personId: caller?.principal.personId, address: caller?.address };
}

export function auditStaff(
  tx: LocalContext,
  caller: SignedInCaller | undefined,
  entry: AuditEntry,
): Promise<void> {
  return recordAudit(tx, { ...entry, ...actorOf(caller) });
}

/** In one statement, so only for entries that are not a giver's. */
export async function auditStaffBatch(
  tx: LocalContext,
  caller: SignedInCaller | undefined,
  entries: AuditEntry[],
): Promise<void> {
  const author = { ...actorOf(caller), at: tx.clock.now() };
  await tx.db
    .insert(auditEntries)
    .values(entries.map((entry) => ({ ...entry, ...author, id: tx.ids.uuid() })));
}

/** The search is left out, since it may be someone's name. */
export function auditExport(
  ctx: LocalContext,
  caller: SignedInCaller,
  what: AuditList,
  churchId: string | undefined,
  { format, from, to }: { format: string; from?: string; to?: string },
): Promise<void> {
  return auditStaff(ctx, caller, {
    action: `${what}.exported`,
    subjectId: churchId ?? what,
    churchId,
    after: { format, from, to, api_key: caller.principal.apiKey?.name },
  });
}

/** Erases where an account was used from. It is the one change to the trail that the database allows. */
export async function forgetAddresses(
  db: Db,
  account: { id: string; personId: string },
): Promise<void> {
  const { address, personId, subjectId } = auditEntries;
  const beforeSignIn = and(eq(subjectId, account.id), isNull(personId));
  await db
    .update(auditEntries)
    .set({ address: null })
    .where(and(isNotNull(address), or(eq(personId, account.personId), beforeSignIn)));
}
