import type { ListQuery, Page, PageQuery } from '#common/platform/api/fields.ts';
import { foldName } from '#common/platform/fold-name.ts';

export function offsetOf({ page, limit }: PageQuery): number {
  return (page - 1) * limit;
}

export function slicePage<Row>(rows: readonly Row[], query: PageQuery): Page<Row> {
  const { page, limit } = query;
  const offset = offsetOf(query);
  return { data: rows.slice(offset, offset + limit), total: rows.length, page, limit };
}

/** Searches, sorts and pages a short list that is already in memory. Unsorted, it keeps its order. */
export function pageOfList<Row extends { name: string }>(
  rows: readonly Row[],
  query: ListQuery,
): Page<Row> {
  const { q = '', sort } = query;
  const wanted = foldName(q);
  const found = rows.filter((row) => foldName(row.name).includes(wanted));
  if (sort) found.sort((a, b) => a.name.localeCompare(b.name) * (sort === 'name' ? 1 : -1));
  return slicePage(found, query);
}

/** A short list that is never paged, in the shape of every other list. */
export function singlePage<Row>(data: Row[]): Page<Row> {
  return { data, total: data.length, page: 1, limit: data.length };
}
