import { and, eq, ne, sql } from 'drizzle-orm';
import type { AuditVerb } from '#common/platform/audit.ts';
import { auditStaff, type AuditEntry } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { excludedColumns } from '#server/platform/db/batches.ts';
import { idsOf, queryRows, type Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { churches, type Church } from './tables/churches.ts';
import { payoutChanges } from './tables/payout-changes.ts';

const FILLED = [
  'town',
  'address',
  'phone',
  'email',
  'foundedOn',
  'regionId',
  'timeZone',
  'currency',
  'searchText',
];

/** Adds churches. Of one that is there, only the details that an import can fill in change. */
export async function upsertChurches(
  db: Db,
  rows: (typeof churches.$inferInsert)[],
): Promise<void> {
  await db
    .insert(churches)
    .values(rows)
    .onConflictDoUpdate({ target: churches.id, set: excludedColumns(FILLED) });
}

export async function noteSubaccount(
  db: Db,
  id: string,
  found: Pick<Church, 'subaccountId' | 'subaccountVerified'>,
): Promise<void> {
  await db.update(churches).set(found).where(eq(churches.id, id));
}

/** One that is already being approved goes on. */
export async function withdrawPayoutChangesBy(db: Db, personId: string): Promise<void> {
  await db
    .delete(payoutChanges)
    .where(and(eq(payoutChanges.requestedBy, personId), ne(payoutChanges.status, 'approving')));
}

/** A district can keep an assembly's returns before anyone is approved for it, which fixes its currency. */
export async function unclaimedWithBooks(db: Db): Promise<Set<string>> {
  const found = await queryRows<{ id: string }>(
    db,
    sql`select id from churches where status = 'unclaimed' and (
      exists (select from ledger_totals where church_id = churches.id)
      or exists (select from share_accounts where church_id = churches.id))`,
  );
  return new Set(idsOf(found));
}

export function auditChurch(
  tx: LocalContext,
  caller: SignedInCaller | undefined,
  id: string,
  verb: AuditVerb,
  change: Pick<AuditEntry, 'before' | 'after'>,
): Promise<void> {
  return auditStaff(tx, caller, {
    action: `church.${verb}`,
    subjectId: id,
    churchId: id,
    ...change,
  });
}
