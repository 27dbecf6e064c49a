import { and, eq, isNotNull, isNull, or } from 'drizzle-orm';
import type { Db } from '../db/database.ts';
import { auditEntries } from './tables.ts';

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
