import { sql, type SQL } from 'drizzle-orm';
import { levelBelow, type ChurchLevel } from '#common/churches/church-levels.ts';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';

const COLUMNS: Record<ChurchLevel, SQL> = {
  assembly: sql`church_id`,
  district: sql`district_id`,
  area: sql`area_id`,
  hq: sql`hq_id`,
};

/** `inChurchScope`, for a subquery that has the four columns of a place. */
export function inChurchScopeSql({ church, through }: ChurchScope): SQL {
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
