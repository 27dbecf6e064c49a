import { sql, type SQL } from 'drizzle-orm';
import { levelBelow, type ChurchLevel } from '#common/church-levels.ts';
import type { Reach } from '../churches/reach.ts';
import type { Church } from '../churches/tables.ts';

const COLUMNS: Record<ChurchLevel, SQL> = {
  assembly: sql`church_id`,
  district: sql`district_id`,
  area: sql`area_id`,
  hq: sql`hq_id`,
};

/** `inReach`, for a subquery that has the four columns of a place. */
export function placedIn({ church, through }: Reach): SQL {
  const levels = through ? [church, through] : [church];
  return sql.join(
    levels.map(({ level, id }) => sql`${COLUMNS[level]} = ${id}`),
    sql` and `,
  );
}

/** The church right under this one that a row's place leads through. */
export function branchUnder({ level }: Church): SQL {
  return COLUMNS[levelBelow(level) ?? 'assembly'];
}

/** Every assembly, with where it lies now. */
export const PLACED_ASSEMBLIES = sql`(
  select id as church_id, district_id, area_id, hq_id, currency, created_at
  from churches where level = 'assembly' and area_id is not null)`;
