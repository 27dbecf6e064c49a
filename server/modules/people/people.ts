import { and, eq } from 'drizzle-orm';
import type { LocalContext } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import { people, rollEntries } from './tables.ts';

export type NewPerson = Omit<typeof people.$inferInsert, 'id' | 'createdAt'>;

export function normalizeMemberNumber(typed: string): string {
  return typed.replace(/\s/gu, '').toUpperCase();
}

export async function addPerson(tx: LocalContext, person: NewPerson): Promise<string> {
  const id = tx.ids.uuid();
  await tx.db.insert(people).values({ ...person, id, createdAt: tx.clock.now() });
  return id;
}

export async function addToRoll(
  tx: LocalContext,
  churchId: string,
  personId: string,
  memberNumber: string,
): Promise<void> {
  await tx.db.insert(rollEntries).values({
    id: tx.ids.uuid(),
    churchId,
    personId,
    memberNumber: normalizeMemberNumber(memberNumber),
    createdAt: tx.clock.now(),
  });
}

export async function findByMemberNumber(
  db: Db,
  churchId: string,
  typed: string,
): Promise<string | undefined> {
  const memberNumber = normalizeMemberNumber(typed);
  const [entry] = await db
    .select({ personId: rollEntries.personId })
    .from(rollEntries)
    .where(and(eq(rollEntries.churchId, churchId), eq(rollEntries.memberNumber, memberNumber)));
  return entry?.personId;
}
