import { and, asc, count, desc, eq, like, sql, type SQL } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import { normalizeChurchCode } from '#common/churches/church-levels.ts';
import type { ListQuery, Page } from '#common/platform/api/fields.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { offsetOf } from '#server/platform/lists/listing.ts';
import { acceptsGifts } from './find-church.ts';
import { churches, type Church } from './tables/churches.ts';

const parents = alias(churches, 'parents');

function toPublic(church: Church, parentName: string | null): PublicChurch {
  const { id, name, code, level, town, parentId } = church;
  const shown = { _id: id, name, code, level, town };
  return {
    ...shown,
    parent_id: parentId,
    parent_name: parentName,
    accepts_gifts: acceptsGifts(church),
  };
}

async function selectPublic(
  db: Db,
  where: SQL | undefined,
  order: SQL[],
  limit: number,
  offset: number,
): Promise<PublicChurch[]> {
  const rows = await db
    .select({ church: churches, parentName: parents.name })
    .from(churches)
    .leftJoin(parents, eq(parents.id, churches.parentId))
    .where(where)
    .orderBy(...order)
    .limit(limit)
    .offset(offset);
  return rows.map((row) => toPublic(row.church, row.parentName));
}

export async function describeChurch(db: Db, churchId: string): Promise<PublicChurch> {
  return onlyRow(await selectPublic(db, eq(churches.id, churchId), [], 1, 0));
}

export function bestMatchFirst({ q, sort }: ListQuery): SQL[] {
  const byName = [sort === '-name' ? desc(churches.name) : asc(churches.name), asc(churches.code)];
  if (!q || sort) return byName;
  return [
    desc(eq(churches.code, normalizeChurchCode(q))),
    desc(sql`${churches.status} = 'approved'`),
    desc(like(churches.searchText, `${foldName(q)}%`)),
    desc(like(churches.searchText, `% ${foldName(q)}%`)),
    ...byName,
  ];
}

/** Churches in scope that match every word of the query. */
export async function listChurches(
  db: Db,
  scope: SQL | undefined,
  query: ListQuery,
): Promise<Page<PublicChurch>> {
  const { page, limit, q } = query;
  // Folding leaves only letters and digits, so no word can hold a wildcard.
  const words = foldName(q ?? '')
    .split(' ')
    .filter(Boolean);
  if (q && words.length === 0) return { data: [], total: 0, page, limit };

  const where = and(scope, ...words.map((word) => like(churches.searchText, `%${word}%`)));
  const { total } = onlyRow(await db.select({ total: count() }).from(churches).where(where));
  const data = await selectPublic(db, where, bestMatchFirst(query), limit, offsetOf(query));
  return { data, total, page, limit };
}
