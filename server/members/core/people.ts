import { eq } from 'drizzle-orm';
import { normalizeMemberNumber } from '#common/members/roll.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { addRow } from '#server/platform/db/row-queries.ts';
import { newEntry } from './roll-store.ts';
import { people, rollEntries } from './tables/people.ts';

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
