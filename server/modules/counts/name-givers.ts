import { sql, type SQL } from 'drizzle-orm';
import type { CountLine } from '#common/counts/sheet.ts';
import { normalizeMemberNumber } from '#common/roll.ts';
import { queryRows, type Db } from '../../db/database.ts';
import { isPosted } from './count-store.ts';
import type { Count } from './tables.ts';

type Giver = { key: string; person_id: string; name: string | null; member_number: string | null };

const listOf = (values: (string | undefined)[]): SQL =>
  sql`jsonb_array_elements_text(${JSON.stringify([...new Set(values)].filter(Boolean))}::text::jsonb)`;

function withGiver(line: CountLine, giver: Giver | undefined): CountLine {
  if (!giver) return { ...line, person_id: undefined };
  const { person_id, name, member_number } = giver;
  return { ...line, person_id, name: name ?? line.name, member_number: member_number ?? undefined };
}

/** Looks each line's giver up on the church's roll as it is now. One who is not on it stays as written. */
async function lookUpOnRoll(db: Db, { churchId, lines }: Count): Promise<CountLine[]> {
  const numberOf = ({ member_number: typed }: CountLine): string | undefined =>
    typed && normalizeMemberNumber(typed);
  const rows = await queryRows<Giver>(
    db,
    sql`select key, r.person_id, r.name, r.member_number from (
          select value as key, coalesce(merged_into_id, id) as id
          from ${listOf(lines.map((line) => line.person_id))} join people on id = value::uuid
          union all
          select '#' || value, person_id
          from ${listOf(lines.map(numberOf))} join roll_entries on church_id = ${churchId} and member_number = value
          union all
          select '#' || value, kept.person_id
          from ${listOf(lines.map(numberOf))} join merged_entries m on m.church_id = ${churchId} and m.member_number = value
          join roll_entries kept on kept.id = m.entry_id
        ) named
        join roll_entries r on r.person_id = named.id and r.church_id = ${churchId}`,
  );
  const givers = new Map(rows.map((row) => [row.key, row]));
  return lines.map((line) =>
    withGiver(line, givers.get(line.person_id ?? '') ?? givers.get(`#${numberOf(line) ?? ''}`)),
  );
}

/** Staff may since have attached a guest's envelope to a member, or merged two members. */
async function lookUpInGifts(
  db: Db,
  { id, churchId, lines, giftIds }: Count,
): Promise<CountLine[]> {
  const rows = await queryRows<Giver>(
    db,
    sql`select g.id as key, p.id as person_id, coalesce(r.name, p.name) as name, r.member_number
        from gifts g join people p on p.id = g.person_id and p.kind = 'member'
        left join roll_entries r on r.person_id = p.id and r.church_id = ${churchId}
        where g.sheet_id = ${id}`,
  );
  const givers = new Map(rows.map((row) => [row.key, row]));
  return lines.map((line, index) => withGiver(line, givers.get(giftIds[index] ?? '')));
}

/** A count's lines, each with the member whose gift it is or will be. A signer is shown these, not what was sent. */
export function linesWithGivers(db: Db, count: Count): Promise<CountLine[]> {
  return isPosted(count) ? lookUpInGifts(db, count) : lookUpOnRoll(db, count);
}
