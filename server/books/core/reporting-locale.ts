import { asc, desc, eq, isNull } from 'drizzle-orm';
import type { ChurchScope } from '#server/churches/core/church-scope.ts';
import { churches, type Church } from '#server/churches/core/tables/churches.ts';
import type { Db } from '#server/platform/db/database.ts';

type Home = Pick<Church, 'currency' | 'timeZone'>;

const BEFORE_ANY_CHURCH: Home = { currency: 'GHS', timeZone: 'Africa/Accra' };

/** Whose currency comes first, and whose day is today. For every church at once, that of the headquarters, or else of the oldest. */
export async function reportingLocale(db: Db, churchScope: ChurchScope | null): Promise<Home> {
  if (churchScope) return churchScope.church;
  const [top] = await db
    .select()
    .from(churches)
    .where(isNull(churches.parentId))
    .orderBy(desc(eq(churches.level, 'hq')), asc(churches.createdAt))
    .limit(1);
  return top ?? BEFORE_ANY_CHURCH;
}
