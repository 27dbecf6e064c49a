import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { MAX_IMPORT_BYTES } from '#common/imports/imports.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Context } from '#server/platform/context.ts';
import { embeddedFolder } from '#server/platform/db/open-embedded.ts';
import type { Settings } from '#server/platform/environment.ts';
import { explainFileError, OperatorError } from '#server/platform/operator-error.ts';

export function hasDatabase(settings: Settings): boolean {
  return settings.DATABASE_URL !== undefined || existsSync(embeddedFolder(settings.DATA_DIR));
}

export async function churchWithCode(ctx: Context, code: string): Promise<Church> {
  return getChurch(ctx.db, code).catch((error: unknown) => {
    throw error instanceof ApiError
      ? new OperatorError(`No church has the code "${code}".`)
      : error;
  });
}

export async function readSheet(file: string): Promise<Buffer> {
  try {
    if ((await stat(file)).size > MAX_IMPORT_BYTES) throw new ApiError('spreadsheet_too_large');
    return await readFile(file);
  } catch (error) {
    throw explainFileError('read', file, error);
  }
}
