import { and, asc, desc, eq, gt, lt, sql } from 'drizzle-orm';
import type { ContentItem, ContentTexts } from '#common/console/api/content.ts';
import { isPost, type ContentKind } from '#common/messaging/outreach.ts';
import type { AuditVerb } from '#common/platform/audit.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, onlyRow, type Db } from '#server/platform/db/database.ts';
import type { UploadedFile } from '#server/platform/http/route.ts';
import { assertVersion, versionOf } from '#server/platform/lists/versions.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { cleanUpload } from '#server/platform/uploads/clean-upload.ts';
import { deleteUpload, storeUpload } from '#server/platform/uploads/upload-store.ts';
import { contentItems, type ContentRow } from '../core/tables/content.ts';
import { describeItem, editableOf } from './read-content.ts';

const SUBJECTS = { news: 'post', story: 'post', faq: 'faq', testimonial: 'testimonial' } as const;
/** Held by every change, since a move writes two rows and a new item reads them all. */
const CONTENT_LOCK = 'content';

export interface Target {
  kind: ContentKind;
  id: string;
  caller: SignedInCaller;
}

/** A testimonial's title is someone's name, and the audit holds no personal data. */
function audited(row: ContentRow): object {
  const { kind, texts, pictureId, position } = row;
  const words =
    kind === 'testimonial' ? { languages: Object.keys(texts) } : { name: texts.en.title, texts };
  return {
    ...words,
    kind,
    status: describeItem(row).status,
    has_picture: pictureId !== null,
    position,
  };
}

async function record(
  tx: LocalContext,
  { kind, id, caller }: Target,
  verb: AuditVerb,
  before: ContentRow | null,
  after: ContentRow | null,
): Promise<void> {
  await auditStaff(tx, caller, {
    action: `${SUBJECTS[kind]}.${verb}`,
    subjectId: id,
    before: before && audited(before),
    after: after && audited(after),
  });
  await publishChange(tx, 'church', 'admins');
}

async function lockItem(db: Db, { kind, id }: Target): Promise<ContentRow> {
  await lockKey(db, CONTENT_LOCK);
  const [row] = await db
    .select()
    .from(contentItems)
    .where(and(eq(contentItems.id, id), eq(contentItems.kind, kind)));
  if (!row) throw new ApiError('not_found');
  return row;
}

/** `changesTo` gives nothing if the item is already as it should be. */
function change(
  ctx: LocalContext,
  target: Target,
  verb: AuditVerb,
  changesTo: (
    row: ContentRow,
    tx: LocalContext,
  ) => Promise<Partial<ContentRow> | undefined> | Partial<ContentRow> | undefined,
): Promise<ContentItem> {
  return inTransaction(ctx, async (tx) => {
    const before = await lockItem(tx.db, target);
    const changes = await changesTo(before, tx);
    if (!changes) return describeItem(before);
    const after = onlyRow(
      await tx.db
        .update(contentItems)
        .set(changes)
        .where(eq(contentItems.id, before.id))
        .returning(),
    );
    await record(tx, target, verb, before, after);
    return describeItem(after);
  });
}

/** A new post comes first. A new question or testimonial comes last. */
export function addItem(
  ctx: LocalContext,
  target: Target,
  texts: ContentTexts,
): Promise<ContentItem> {
  const { id, kind } = target;
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, CONTENT_LOCK);
    const [known] = await tx.db.select().from(contentItems).where(eq(contentItems.id, id));
    if (known) {
      if (known.kind === kind && versionOf(known.texts) === versionOf(texts))
        return describeItem(known);
      throw new ApiError('id_conflict', { field: '_id' });
    }
    const edge = isPost(kind) ? sql`min(position) - 1` : sql`max(position) + 1`;
    const position = sql`(select coalesce(${edge}, 0) from content_items)`;
    const added = onlyRow(
      await tx.db
        .insert(contentItems)
        .values({ id, kind, texts, position, published: false, updatedAt: tx.clock.now() })
        .returning(),
    );
    await record(tx, target, 'added', null, added);
    return describeItem(added);
  });
}

export function editItem(
  ctx: LocalContext,
  target: Target,
  { texts, version }: { texts: ContentTexts; version: string },
): Promise<ContentItem> {
  return change(ctx, target, 'changed', (row) => {
    if (versionOf(texts) === versionOf(row.texts)) return undefined;
    assertVersion(version, editableOf(row));
    return { texts, updatedAt: ctx.clock.now() };
  });
}

export async function changePicture(
  ctx: LocalContext,
  target: Target,
  file: UploadedFile | undefined,
  version: string,
): Promise<ContentItem> {
  const picture = file && (await cleanUpload(file, 'picture'));
  return change(ctx, target, 'changed', async (row, tx) => {
    assertVersion(version, editableOf(row));
    await deleteUpload(tx.db, row.pictureId);
    return {
      pictureId: picture ? await storeUpload(tx, picture) : null,
      updatedAt: tx.clock.now(),
    };
  });
}

export function setPublished(
  ctx: LocalContext,
  target: Target,
  published: boolean,
): Promise<ContentItem> {
  return change(ctx, target, published ? 'published' : 'unpublished', (row) =>
    row.published === published
      ? undefined
      : { published, publishedAt: row.publishedAt ?? ctx.clock.now() },
  );
}

export function moveItem(
  ctx: LocalContext,
  target: Target,
  direction: 'up' | 'down',
): Promise<ContentItem> {
  const [beyond, nearest] = direction === 'up' ? [lt, desc] : [gt, asc];
  return change(ctx, target, 'reordered', async ({ kind, position }, { db }) => {
    const [neighbour] = await db
      .select()
      .from(contentItems)
      .where(and(eq(contentItems.kind, kind), beyond(contentItems.position, position)))
      .orderBy(nearest(contentItems.position))
      .limit(1);
    if (!neighbour) return undefined;
    await db.update(contentItems).set({ position }).where(eq(contentItems.id, neighbour.id));
    return { position: neighbour.position };
  });
}

export function removeItem(ctx: LocalContext, target: Target): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    const row = await lockItem(tx.db, target);
    await tx.db.delete(contentItems).where(eq(contentItems.id, row.id));
    await deleteUpload(tx.db, row.pictureId);
    await record(tx, target, 'removed', row, null);
  });
}
