import type { Page } from '#common/platform/api/fields.ts';

/** A short list that is never paged, in the shape of every other list. */
export function singlePage<Row>(data: Row[]): Page<Row> {
  return { data, total: data.length, page: 1, limit: data.length };
}
