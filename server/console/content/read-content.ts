import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import type { ContentFilters, ContentItem, PublishedContent } from '#common/console/api/content.ts';
import type { ContentKind } from '#common/messaging/outreach.ts';
import { API_BASE } from '#common/platform/api/wire.ts';
import type { Language } from '#common/platform/languages.ts';
import { narrowById } from '#server/identity/core/narrow-by-id.ts';
import type { Db } from '#server/platform/db/database.ts';
import { hasWords } from '#server/platform/lists/filters.ts';
import type { Listing } from '#server/platform/lists/listing.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { Principal } from '#server/platform/principal.ts';
import { contentItems, type ContentRow } from '../core/tables/content.ts';

export function editableOf({ texts, pictureId }: ContentRow): object {
  return { texts, pictureId };
}

function outlineOf(
  row: ContentRow,
): Pick<ContentItem, '_id' | 'kind' | 'picture_url' | 'published_at'> {
  return {
    _id: row.id,
    kind: row.kind,
    picture_url: row.pictureId && `${API_BASE}/pictures/${row.pictureId}`,
    published_at: row.publishedAt?.toISOString() ?? null,
  };
}

export function describeItem(row: ContentRow): ContentItem {
  return {
    ...outlineOf(row),
    texts: row.texts,
    status: row.published ? 'published' : 'draft',
    updated_at: row.updatedAt.toISOString(),
    version: versionOf(editableOf(row)),
  };
}

function listingOf<Row extends { _id: string }>(
  db: Db,
  scope: SQL | undefined,
  describe: (row: ContentRow) => Row,
): Listing<Row> {
  return {
    table: contentItems,
    scope,
    order: { key: contentItems.position, descending: false },
    load: async (ids) =>
      (await db.select().from(contentItems).where(inArray(contentItems.id, ids))).map(describe),
  };
}

export function contentListing(
  db: Db,
  principal: Principal,
  kind: ContentKind,
  { q, status }: ContentFilters = {},
): Listing<ContentItem> {
  const scope = and(
    eq(contentItems.kind, kind),
    narrowById(principal, 'Content:CanView', contentItems.id),
  );
  const words = sql`jsonb_path_query_array(${contentItems.texts}, '$.*.*')::text`;
  return {
    ...listingOf(db, scope, describeItem),
    filter: and(status && eq(contentItems.published, status === 'published'), hasWords(words, q)),
  };
}

export function publishedListing(
  db: Db,
  kinds: readonly ContentKind[],
  wanted: Language,
): Listing<PublishedContent> {
  const scope = and(inArray(contentItems.kind, kinds), eq(contentItems.published, true));
  return listingOf(db, scope, (row) => {
    const words = row.texts[wanted];
    return { ...outlineOf(row), ...(words ?? row.texts.en), language: words ? wanted : 'en' };
  });
}
