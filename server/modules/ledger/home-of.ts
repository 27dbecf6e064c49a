import { asc, desc, eq, isNull } from 'drizzle-orm';
import type { Db } from '../../db/database.ts';
import type { Reach } from '../churches/reach.ts';
import { churches, type Church } from '../churches/tables.ts';

type Home = Pick<Church, 'currency' | 'timeZone'>;

const BEFORE_ANY_CHURCH: Home = { currency: 'GHS', timeZone: 'Africa/Accra' };

/** Whose currency comes first, and whose day is today. For every church at once, that of the headquarters, or else of the oldest. */
export async function homeOf(db: Db, reach: Reach | null): Promise<Home> {
  if (reach) return reach.church;
  const [top] = await db
    .select()
    .from(churches)
    .where(isNull(churches.parentId))
    .orderBy(desc(eq(churches.level, 'hq')), asc(churches.createdAt))
    .limit(1);
  return top ?? BEFORE_ANY_CHURCH;
}
