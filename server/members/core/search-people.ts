import { eq, sql, type SQL } from 'drizzle-orm';
import { normalizeMemberNumber } from '#common/members/roll.ts';
import { parsePhone } from '#common/platform/phone.ts';
import type { Db } from '#server/platform/db/database.ts';
import { prefetchIdsByName } from '#server/platform/lists/prefetch-ids.ts';
import { people } from './tables/people.ts';

/** A search that may be a member number, as it would be stored. */
export function asMemberNumber(q: string): string | undefined {
  return /\d/u.test(q) ? normalizeMemberNumber(q) : undefined;
}

/** The ways to find members among millions: by phone, by member number or by name. */
export async function findMembers(db: Db, q: string): Promise<(SQL | undefined)[]> {
  const [phone, number] = [parsePhone(q), asMemberNumber(q)];
  if (phone)
    return [
      eq(people.phone, phone),
      sql`${people.id} in (select person_id from accounts where phone = ${phone})`,
    ];
  if (number === undefined) return [await prefetchIdsByName(db, people.id, people, q)];
  return [
    sql`${people.id} in (select person_id from roll_entries where member_number = ${number})`,
  ];
}
