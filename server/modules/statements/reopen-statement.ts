import { and, eq, inArray } from 'drizzle-orm';
import type { Db } from '../../db/database.ts';
import { accounts } from '../accounts/tables.ts';
import { mergedEntries, rollEntries, type RollEntry } from '../people/tables.ts';
import type { StatementItem } from './tables.ts';

export interface Named {
  entry: RollEntry;
  /** Every address that is known as theirs. */
  addresses: (string | null)[];
}

/** Who a statement was made for, as they are on the roll now: a merged entry leads to the one that it joined. */
export async function namedBy(db: Db, { entryIds }: StatementItem): Promise<Named[]> {
  const merged = await db.select().from(mergedEntries).where(inArray(mergedEntries.id, entryIds));
  const found = await db
    .select({ entry: rollEntries, own: accounts.email })
    .from(rollEntries)
    .leftJoin(
      accounts,
      and(eq(accounts.personId, rollEntries.personId), eq(accounts.emailConfirmed, true)),
    )
    .where(inArray(rollEntries.id, [...entryIds, ...merged.map(({ entryId }) => entryId)]));
  return found.map(({ entry, own }) => ({
    entry,
    addresses: [
      entry.email,
      own,
      ...merged.filter(({ entryId }) => entryId === entry.id).map(({ email }) => email),
    ],
  }));
}

/**
 * Whose giving a mailed link may still show. It is drawn anew each time, so it must stop once staff mend
 * a wrong address or unlink a wrong account, and leave out those who no longer live with its reader.
 */
export function openTo(named: Named[], address: string | null): Named[] {
  const readers = named.filter(({ addresses }) => address !== null && addresses.includes(address));
  const livesWith = (one: RollEntry, other: RollEntry): boolean =>
    one.householdId !== null &&
    one.householdId === other.householdId &&
    one.transferredToId === other.transferredToId;
  return named.filter((each) =>
    readers.some((reader) => reader === each || livesWith(reader.entry, each.entry)),
  );
}
