import { exportUploadProblems, type ImportProblem } from '#common/imports/api/imports.ts';
import type { ImportKindName } from '#common/imports/imports.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import type { Download } from '#common/platform/api/fields.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import type { SignedInCaller } from '#server/platform/http/route.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { exportRows, type ExportColumn } from '#server/platform/lists/export-list.ts';
import { keysOf } from '../core/find-table.ts';
import { getOpenUpload } from '../core/upload-store.ts';
import { checkImport, KINDS, readImport, wordProblem, type CheckedImport } from './check-import.ts';

type Wanted = ParsedInput<typeof exportUploadProblems>['query'];

export function sampleFile(
  kindName: ImportKindName,
  { format, language }: Wanted,
  caller: SignedInCaller,
): Download {
  const kind = KINDS[kindName];
  const t = translatorFor(language ?? caller.language);
  const rows = kind.sample(t);
  const filled = keysOf(kind.columns).filter((key) => rows.some((row) => key in row));
  const columns = filled.map((key) => ({
    title: t(`importer.column.${key}`),
    width: 22,
    cell: (row: (typeof rows)[number]) => row[key],
  }));
  return exportRows({ name: t(kind.fileName), format, columns }, [rows], rows.length);
}

async function checkUpload(
  ctx: LocalContext,
  id: string,
  caller: SignedInCaller,
): Promise<CheckedImport> {
  const upload = await getOpenUpload(ctx.db, id, caller.principal);
  const { kind, churchId } = upload;
  return checkImport(ctx, KINDS[kind], await readImport(ctx, upload), { caller, churchId });
}

export async function changesFile(
  ctx: LocalContext,
  id: string,
  { format, language }: Wanted,
  caller: SignedInCaller,
): Promise<Download> {
  const { changes = [] } = (await checkUpload(ctx, id, caller)).plan;
  const t = translatorFor(language ?? caller.language);
  const rows = changes.flatMap(({ row, name, fields }) =>
    fields.map((field) => ({ row, name, ...field })),
  );
  const columns: ExportColumn<(typeof rows)[number]>[] = [
    { title: t('importer.row'), width: 8, cell: ({ row }) => row },
    { title: t('importer.column.name'), width: 30, cell: ({ name }) => name },
    {
      title: t('importer.in_column'),
      width: 24,
      cell: ({ column }) => t(`importer.column.${column}`),
    },
    { title: t('importer.on_roll'), width: 30, cell: ({ before }) => before },
    { title: t('importer.in_file'), width: 30, cell: ({ after }) => after },
  ];
  return exportRows(
    { name: t('importer.file_changes'), format, columns },
    inBatches(rows),
    rows.length,
  );
}

/** Every problem or, if there is none, every caution. */
export async function problemsFile(
  ctx: LocalContext,
  id: string,
  { format, language }: Wanted,
  caller: SignedInCaller,
): Promise<Download> {
  const checked = await checkUpload(ctx, id, caller);
  const problems = checked.problems.length > 0 ? checked.problems : checked.cautions;
  const t = translatorFor(language ?? caller.language);
  const columns: ExportColumn<ImportProblem>[] = [
    { title: t('importer.row'), width: 8, cell: ({ row }) => row },
    { title: t('importer.in_column'), width: 24, cell: (each) => wordProblem(t, each).column },
    { title: t('importer.value'), width: 28, cell: ({ value }) => value },
    { title: t('importer.problem'), width: 80, cell: (each) => wordProblem(t, each).cause },
  ];
  return exportRows(
    { name: t('importer.file_problems'), format, columns },
    inBatches(problems),
    problems.length,
  );
}
