import { and, like, not, or, sql, type SQL } from 'drizzle-orm';
import { parsePhone } from '#common/phone.ts';
import { folded } from '../../db/words.ts';
import { inNote, type AlsoIn } from '../giving/filter-gifts.ts';
import { gifts } from '../giving/tables.ts';
import { asMemberNumber, peopleFound } from '../people/search-people.ts';
import type { GiverSight } from './giver-sight.ts';

function aboutGiver(pattern: string): SQL | undefined {
  const digits = /^%0?(\d{4,})%$/u.exec(pattern)?.[1];
  return or(
    sql`(select search_name from people p where p.id = ${gifts.personId}) like ${pattern}`,
    sql`lower(${gifts.memberNumber}) like ${pattern}`,
    /\d/u.test(pattern)
      ? sql`(select lower(member_number) from roll_entries r where r.person_id = ${gifts.personId} and r.church_id = ${gifts.churchId}) like ${pattern}`
      : undefined,
    digits === undefined
      ? undefined
      : sql`(select bool_or(phone like ${`%${digits}%`}) from attempts a where a.payment_id = ${gifts.id})`,
  );
}

function byGiver(q: string): SQL[] {
  const phone = parsePhone(q);
  if (phone) return [sql`${gifts.id} in (select payment_id from attempts where phone = ${phone})`];
  const number = asMemberNumber(q);
  if (number === undefined) return [sql`${gifts.personId} in ${peopleFound(q)}`];
  return [
    sql`upper(${gifts.memberNumber}) = ${number} and ${gifts.memberNumber} is not null`,
    sql`(${gifts.personId}, ${gifts.churchId}) in (select person_id, church_id from roll_entries where member_number = ${number})`,
  ];
}

/** A gift's note and its giver, as far as the caller may see them. */
export function inNoteOrGiver(sight: GiverSight, q: string): AlsoIn {
  const seen = (found: SQL | undefined): SQL | undefined => and(sight.where(gifts), found);
  const named = (found: SQL | undefined): SQL | undefined => and(not(gifts.anonymous), found);
  return {
    word: (pattern) => seen(or(like(folded(gifts.note), pattern), named(aboutGiver(pattern)))),
    indexed: [inNote(q), ...byGiver(q).map(named)].map(seen),
  };
}
