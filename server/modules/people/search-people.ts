import { eq, sql, type SQL } from 'drizzle-orm';
import { parsePhone } from '#common/phone.ts';
import { normalizeMemberNumber } from '#common/roll.ts';
import { beginsWords } from '../../db/words.ts';
import { people } from './tables.ts';

/** People with a name in which each word of a search begins a word. */
export function isNamed(q: string): SQL {
  return sql`(${people.searchName} <> '' and ${beginsWords(people.searchName, q)})`;
}

/** Their ids, as a subquery. */
export function peopleFound(q: string): SQL {
  return sql`(select id from ${people} where ${isNamed(q)})`;
}

/** A search that may be a member number, as it would be stored. */
export function asMemberNumber(q: string): string | undefined {
  return /\d/u.test(q) ? normalizeMemberNumber(q) : undefined;
}

/** The ways to find members among millions: by phone, by member number or by name. */
export function findMembers(q: string): SQL[] {
  const [phone, number] = [parsePhone(q), asMemberNumber(q)];
  if (phone)
    return [
      eq(people.phone, phone),
      sql`${people.id} in (select person_id from accounts where phone = ${phone})`,
    ];
  return [
    number === undefined
      ? isNamed(q)
      : sql`${people.id} in (select person_id from roll_entries where member_number = ${number})`,
  ];
}
