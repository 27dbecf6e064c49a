import { and, eq, inArray, type SQLWrapper } from 'drizzle-orm';
import { ApiError } from '../api-error.ts';
import type { LocalContext } from '../context.ts';
import type { Db } from '../db/database.ts';
import type { CleanFile } from './clean-upload.ts';
import { uploads, type Upload } from './tables.ts';

export async function storeUpload(tx: LocalContext, file: CleanFile): Promise<string> {
  const id = tx.ids.uuid();
  await tx.db
    .insert(uploads)
    .values({ ...file, id, byteCount: file.content.length, createdAt: tx.clock.now() });
  return id;
}

export async function getUpload(db: Db, kind: Upload['kind'], id: string): Promise<Upload> {
  const [upload] = await db
    .select()
    .from(uploads)
    .where(and(eq(uploads.id, id), eq(uploads.kind, kind)));
  if (!upload) throw new ApiError('not_found');
  return upload;
}

export async function deleteUpload(db: Db, id: string | null): Promise<void> {
  if (id !== null) await db.delete(uploads).where(eq(uploads.id, id));
}

export async function deleteUploads(db: Db, ids: SQLWrapper): Promise<void> {
  await db.delete(uploads).where(inArray(uploads.id, ids));
}
