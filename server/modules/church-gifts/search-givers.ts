import { and, isNull, like, not, or, sql, type SQL } from 'drizzle-orm';
import { parsePhone } from '#common/phone.ts';
import type { Db } from '../../db/database.ts';
import { folded } from '../../db/words.ts';
import { amongFound, amongNamed, onlyWhere } from '../../lists/among.ts';
import { inNote, type AlsoIn } from '../giving/filter-gifts.ts';
import { gifts } from '../giving/tables.ts';
import { asMemberNumber } from '../people/search-people.ts';
import { people, rollEntries } from '../people/tables.ts';
import type { GiverSight } from './giver-sight.ts';

function aboutGiver(pattern: string): SQL | undefined {
  const digits = /^%0?(\d{4,})%$/u.exec(pattern)?.[1];
  return or(
    sql`coalesce((select search_name from roll_entries r where r.id = ${gifts.entryId}),
      (select search_name from people p where p.id = ${gifts.personId})) like ${pattern}`,
    sql`lower(${gifts.memberNumber}) like ${pattern}`,
    /\d/u.test(pattern)
      ? sql`(select lower(member_number) from roll_entries r where r.id = ${gifts.entryId}) like ${pattern}`
      : undefined,
    digits === undefined
      ? undefined
      : sql`(select bool_or(phone like ${`%${digits}%`}) from attempts a where a.payment_id = ${gifts.id})`,
  );
}

async function byGiver(db: Db, q: string): Promise<(SQL | undefined)[]> {
  const phone = parsePhone(q);
  if (phone) return [sql`${gifts.id} in (select payment_id from attempts where phone = ${phone})`];
  const number = asMemberNumber(q);
  if (number === undefined)
    return [
      await amongNamed(db, gifts.entryId, rollEntries, q),
      onlyWhere(await amongNamed(db, gifts.personId, people, q), isNull(gifts.entryId)),
    ];
  return [
    await amongFound(
      db,
      gifts,
      sql`upper(${gifts.memberNumber}) = ${number} and ${gifts.memberNumber} is not null`,
    ),
    sql`${gifts.entryId} in (select id from roll_entries where member_number = ${number})`,
  ];
}

/** A gift's note and its giver, as far as the caller may see them. */
export function inNoteOrGiver(db: Db, sight: GiverSight, q: string): AlsoIn {
  const named = and(sight.where(gifts), not(gifts.anonymous));
  return {
    word: (pattern) => and(named, or(like(folded(gifts.note), pattern), aboutGiver(pattern))),
    async indexed() {
      if (!sight.anywhere) return [];
      const [byNote, ways] = await Promise.all([inNote(db, q), byGiver(db, q)]);
      return [byNote, ...ways].map((way) => onlyWhere(way, named));
    },
  };
}
