import { and, eq, isNull, like, sql, type SQL } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import { listMapNodes, type MapEntry, type MapNode } from '#common/churches/api/church-map.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { ListQuery, Page } from '#common/platform/api/fields.ts';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import { equals, matchEveryWord } from '#server/platform/lists/filters.ts';
import { offsetOf } from '#server/platform/lists/listing.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { Principal } from '#server/platform/principal.ts';
import { editableOf } from '../core/church-fields.ts';
import { ancestorsOf, churchSummary } from '../core/find-church.ts';
import { bestMatchFirst } from '../core/list-churches.ts';
import { churches } from '../core/tables/churches.ts';
import { usesOf } from './church-uses.ts';

const parents = alias(churches, 'parents');

async function readNodes(db: Db, where: SQL | undefined, query: ListQuery): Promise<MapNode[]> {
  const childCount = sql<number>`(select count(*) from churches below where below.parent_id = ${churches.id})`;
  const rows = await db
    .select({ church: churches, parentName: parents.name, childCount })
    .from(churches)
    .leftJoin(parents, eq(parents.id, churches.parentId))
    .where(where)
    .orderBy(...(query.q ? [] : [sql`${churches.level} <> 'hq'`]), ...bestMatchFirst(query))
    .limit(query.limit)
    .offset(offsetOf(query));
  return rows.map(({ church, parentName, childCount: count }) => ({
    ...churchSummary(church),
    status: church.status,
    town: church.town,
    parent_id: church.parentId,
    parent_name: parentName,
    child_count: count,
    version: versionOf(editableOf(church)),
  }));
}

export async function listNodes(
  db: Db,
  principal: Principal,
  query: ParsedInput<typeof listMapNodes>['query'],
): Promise<Page<MapNode>> {
  const { parent_id: parentId, q, level, page, limit } = query;
  const where = and(
    narrowById(principal, 'Church:CanView', churches.id),
    parentId === undefined && !q && !level
      ? isNull(churches.parentId)
      : equals(churches.parentId, parentId),
    equals(churches.level, level),
    q ? matchEveryWord(q, (pattern) => like(churches.searchText, pattern)) : undefined,
  );
  return {
    data: await readNodes(db, where, query),
    total: await db.$count(churches, where),
    page,
    limit,
  };
}

export async function showMapEntry(db: Db, id: string): Promise<MapEntry> {
  const [node] = await readNodes(db, eq(churches.id, id), { page: 1, limit: 1 });
  if (!node) throw new ApiError('church_not_found', { field: 'id' });
  return { ...node, ancestors: await ancestorsOf(db, id), uses: await usesOf(db, id, node.level) };
}
