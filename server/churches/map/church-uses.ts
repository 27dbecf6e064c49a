import { or, sql } from 'drizzle-orm';
import type { MapEntry } from '#common/churches/api/church-map.ts';
import type { ChurchLevel } from '#common/churches/church-levels.ts';
import { CHURCH_USES, type ChurchUse } from '#common/churches/churches.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { queryRows, type Db } from '#server/platform/db/database.ts';
import { MAX_COUNTED_ROWS } from '#server/platform/lists/listing.ts';

/** What each table that refers to churches is to a person. Any other counts as `records`. */
const TABLE_USES: Record<string, ChurchUse> = {
  churches: 'churches',
  gifts: 'gifts',
  plans: 'plans',
  groups: 'groups',
  events: 'events',
  settlements: 'settlements',
  account_roles: 'users',
  accounts: 'members',
  roll_entries: 'roll',
  applications: 'applications',
  offering_types: 'offering_types',
  church_offering_types: 'offering_types',
};

/** Rows that mean nothing without their church, and go with it. */
const OWN_TABLES = ['settlement_polls'];

/** Asks the schema what refers to churches, so that no new table can be forgotten here. */
export async function usesOf(db: Db, id: string, level: ChurchLevel): Promise<MapEntry['uses']> {
  const keys = await queryRows<{ source: string; field: string }>(
    db,
    sql`select t.relname::text as source, a.attname::text as field
        from pg_constraint k
        join pg_class t on t.oid = k.conrelid
        join pg_attribute a on a.attrelid = k.conrelid and a.attnum = k.conkey[1]
        where k.confrelid = 'churches'::regclass and k.confdeltype <> 'c'`,
  );
  // A gift remembers the district and area that it was given in, wherever its assembly is now.
  const places = level === 'assembly' ? [] : [{ source: 'gifts', field: `${level}_id` }];
  const referring = [...keys, ...places].filter(({ source }) => !OWN_TABLES.includes(source));
  const counting = [...groupBy(referring, ({ source }) => source)].map(([source, fields]) => {
    const refers = or(...fields.map(({ field }) => sql`${sql.identifier(field)} = ${id}`));
    return sql`select ${TABLE_USES[source] ?? 'records'}::text as what, count(*) as count
      from (select from ${sql.identifier(source)} where ${refers} limit ${MAX_COUNTED_ROWS}) found`;
  });
  const found = await queryRows<MapEntry['uses'][number]>(
    db,
    sql`select what, max(count) as count from (${sql.join(counting, sql` union all `)}) counted where count > 0 group by what`,
  );
  // Payments and ledger entries only repeat the gifts.
  const hasGifts = found.some(({ what }) => what === 'gifts');
  return CHURCH_USES.flatMap((use) =>
    use === 'records' && hasGifts ? [] : found.filter(({ what }) => what === use),
  );
}
