import { and, isNull, like, not, or, sql, type SQL } from 'drizzle-orm';
import { parsePhone } from '#common/platform/phone.ts';
import type { GiverVisibility } from '#server/identity/core/giver-visibility.ts';
import { asMemberNumber } from '#server/members/core/people.ts';
import { people, rollEntries } from '#server/members/core/tables/people.ts';
import type { Db } from '#server/platform/db/database.ts';
import { foldedText } from '#server/platform/db/text-search.ts';
import {
  prefetchMatchingIds,
  prefetchIdsByName,
  onlyWhere,
} from '#server/platform/lists/prefetch-ids.ts';
import { inNote, type ExtraSearch } from '../core/filter-gifts.ts';
import { gifts } from '../core/tables/gifts.ts';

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
      await prefetchIdsByName(db, gifts.entryId, rollEntries, q),
      onlyWhere(await prefetchIdsByName(db, gifts.personId, people, q), isNull(gifts.entryId)),
    ];
  return [
    await prefetchMatchingIds(
      db,
      gifts,
      sql`upper(${gifts.memberNumber}) = ${number} and ${gifts.memberNumber} is not null`,
    ),
    sql`${gifts.entryId} in (select id from roll_entries where member_number = ${number})`,
  ];
}

/** A gift's note and its giver, as far as the caller may see them. */
export function inNoteOrGiver(db: Db, visibility: GiverVisibility, q: string): ExtraSearch {
  const named = and(visibility.where(gifts), not(gifts.anonymous));
  return {
    word: (pattern) => and(named, or(like(foldedText(gifts.note), pattern), aboutGiver(pattern))),
    async indexed() {
      if (!visibility.anywhere) return [];
      const [byNote, ways] = await Promise.all([inNote(db, q), byGiver(db, q)]);
      return [byNote, ...ways].map((way) => onlyWhere(way, named));
    },
  };
}
