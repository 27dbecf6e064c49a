import { and, eq, inArray, type SQL } from 'drizzle-orm';
import { normalizeMemberNumber } from '#common/roll.ts';
import type { LocalContext } from '../../context.ts';
import { onlyRow, type Db } from '../../db/database.ts';
import { addRow } from '../../db/one-row.ts';
import { newEntry } from './roll-store.ts';
import { mergedEntries, people, rollEntries } from './tables.ts';

export type NewPerson = Omit<typeof people.$inferInsert, 'id' | 'createdAt'>;

export async function addPerson(tx: LocalContext, person: NewPerson): Promise<string> {
  const id = tx.ids.uuid();
  await addRow(tx.db, people, { ...person, id, createdAt: tx.clock.now() });
  return id;
}

/** Writes a person down on a roll, with the name, phone and email that they have. */
export async function addToRoll(
  tx: LocalContext,
  churchId: string,
  personId: string,
  memberNumber: string,
): Promise<void> {
  const { name, phone, email } = onlyRow(
    await tx.db.select().from(people).where(eq(people.id, personId)),
  );
  const details = {
    name: name ?? '',
    phone,
    email,
    memberNumber: normalizeMemberNumber(memberNumber),
  };
  await tx.db.insert(rollEntries).values(newEntry(tx, churchId, personId, details));
}

/** The number of a record that was merged counts too. No merge takes the person away until the transaction ends. */
export async function findByMemberNumber(
  db: Db,
  churchId: string,
  typed: string,
): Promise<string | undefined> {
  const memberNumber = normalizeMemberNumber(typed);
  async function personWhere(where: SQL | undefined): Promise<string | undefined> {
    const [entry] = await db
      .select({ personId: rollEntries.personId })
      .from(rollEntries)
      .where(where)
      .for('key share');
    return entry?.personId;
  }
  const formerly = db
    .select({ id: mergedEntries.entryId })
    .from(mergedEntries)
    .where(and(eq(mergedEntries.churchId, churchId), eq(mergedEntries.memberNumber, memberNumber)));
  return (
    (await personWhere(
      and(eq(rollEntries.churchId, churchId), eq(rollEntries.memberNumber, memberNumber)),
    )) ?? (await personWhere(inArray(rollEntries.id, formerly)))
  );
}

/** Who each of some people is now. None of them is merged until the transaction ends. */
export async function survivorsOf(tx: Db, personIds: string[]): Promise<Map<string, string>> {
  const found = await tx
    .select()
    .from(people)
    .where(inArray(people.id, personIds))
    .orderBy(people.id)
    .for('share');
  return new Map(found.map(({ id, mergedIntoId }) => [id, mergedIntoId ?? id]));
}
