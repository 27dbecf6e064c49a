import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { ImportProblem } from '#common/api/imports.ts';
import { dayIn } from '#common/days.ts';
import { IMPORT_KINDS, MAX_IMPORT_BYTES, type DateOrder } from '#common/imports.ts';
import { ApiError } from '../api-error.ts';
import { inTransaction, systemClock, type Context } from '../context.ts';
import { embeddedFolder } from '../db/open-embedded.ts';
import { getChurch } from '../modules/churches/find-church.ts';
import {
  checkImport,
  KINDS,
  saveImport,
  wordProblem,
  type CheckedImport,
} from '../modules/imports/check-import.ts';
import { readRows, type ReadTable } from '../modules/imports/read-rows.ts';
import { translatorFor } from '../modules/messages/translate.ts';
import { fileProblem, OperatorError } from '../operator-error.ts';
import type { Settings } from '../settings.ts';
import type { Flags } from './create-admin.ts';
import { withoutServer } from './without-server.ts';

const DATE_FLAGS: Record<string, DateOrder> = {
  'day-first': 'day_first',
  'month-first': 'month_first',
};

/** Each row with no problem, as it was understood. */
function describeRows({ rows }: ReadTable, { plan, preview, problems }: CheckedImport): string[] {
  const t = translatorFor('en');
  const bad = new Set(problems.map(({ row }) => row));
  return rows.flatMap(({ row, values }) => {
    const outcome = plan.outcomes.get(row);
    if (outcome === undefined || bad.has(row)) return [];
    const kept = plan.asKept?.(values) ?? values;
    const cells = preview.columns.flatMap(({ key }) =>
      kept[key] ? `${key}=${JSON.stringify(kept[key])}` : [],
    );
    return `Row ${row}, ${t(`importer.outcome.${outcome}`).toLowerCase()}: ${cells.join(' ')}`;
  });
}

function describeChecked({ preview, problems, plan, ready }: CheckedImport): string[] {
  const t = translatorFor('en');
  const { headers, columns, sheet, date_question: question, date_order: order } = preview;
  const unused = headers.filter(
    (header, at) => header && !columns.some(({ index }) => index === at),
  );
  const { added, changed, unchanged } = plan.counts;
  const word = (problem: ImportProblem): string => {
    const { column, cause } = wordProblem(t, problem);
    return `Row ${[problem.row, column, problem.value && `"${problem.value}"`].filter(Boolean).join(', ')}: ${cause}`;
  };
  const unshown = preview.caution_count - preview.cautions.length;
  const lines = [
    sheet !== null && `Sheet: ${sheet}`,
    unused.length > 0 && `Columns left out: ${unused.join(', ')}`,
    ...problems.map(word),
    ...(ready ? preview.cautions : []).map((caution) => `Check this. ${word(caution)}`),
    ready && unshown > 0 && `There are ${unshown} more to check, none of them graver.`,
    question &&
      !order &&
      `Row ${question.row}: "${question.value}" may be ${question.day_first} or ${question.month_first}. Say which with --dates day-first or --dates month-first.`,
    ready && `${added} new, ${changed} changed, ${unchanged} unchanged.`,
  ];
  return lines.filter((line) => typeof line === 'string');
}

function hasDatabase(settings: Settings): boolean {
  return settings.DATABASE_URL !== undefined || existsSync(embeddedFolder(settings.DATA_DIR));
}

async function churchWithCode(ctx: Context, code: string): Promise<string> {
  const church = await getChurch(ctx.db, code).catch((error: unknown) => {
    throw error instanceof ApiError
      ? new OperatorError(`No church has the code "${code}".`)
      : error;
  });
  return church.id;
}

/** A dry run makes no database. Where there is none, it tries the file on an empty one that is thrown away. */
async function tryOut<Result>(
  settings: Settings,
  work: (ctx: Context) => Promise<Result>,
): Promise<Result> {
  if (hasDatabase(settings)) return withoutServer(settings, work);
  console.log(`There is no database in ${settings.DATA_DIR} yet, so everything counts as new.`);
  const DATA_DIR = await mkdtemp(path.join(tmpdir(), 'offertory-'));
  return withoutServer({ ...settings, DATA_DIR }, work).finally(() =>
    rm(DATA_DIR, { recursive: true, force: true }),
  );
}

async function readSheet(file: string): Promise<Buffer> {
  try {
    if ((await stat(file)).size > MAX_IMPORT_BYTES) throw new ApiError('spreadsheet_too_large');
    return await readFile(file);
  } catch (error) {
    throw fileProblem('read', file, error);
  }
}

/** The console's importer, from a shell. */
export async function importFile(
  settings: Settings,
  what: string,
  file: string,
  flags: Flags,
): Promise<void> {
  const kindName = IMPORT_KINDS.find((each) => each === what);
  if (!kindName)
    throw new OperatorError(`"${what}" cannot be imported. These can: ${IMPORT_KINDS.join(', ')}.`);
  const dateOrder = flags.dates === undefined ? undefined : DATE_FLAGS[flags.dates];
  if (flags.dates !== undefined && !dateOrder)
    throw new OperatorError('--dates must be day-first or month-first.');
  const [kind, dryRun] = [KINDS[kindName], 'dry-run' in flags];
  const { church: code } = flags;
  if (kindName === 'members' && !code)
    throw new OperatorError('Say whose roll it is, with --church CODE.');
  const isEmpty = !hasDatabase(settings);
  if (code !== undefined && isEmpty && !dryRun)
    throw new OperatorError(
      `There is no database in ${settings.DATA_DIR}, so no church has the code "${code}".`,
    );
  try {
    const read = await readRows(
      await readSheet(file),
      kind.columns,
      { date_order: dateOrder },
      dayIn(systemClock.now(), 'UTC'),
    );
    const checked = await (dryRun ? tryOut : withoutServer)(settings, async (ctx) => {
      if (settings.PAYSTACK_SECRET_KEY !== undefined) await kind.prepare?.(ctx);
      const upload = { id: ctx.ids.uuid(), name: path.basename(file) };
      const churchId =
        code === undefined ? null : isEmpty ? ctx.ids.uuid() : await churchWithCode(ctx, code);
      const importer = { caller: null, churchId };
      return dryRun
        ? checkImport(ctx, kind, read, importer)
        : inTransaction(ctx, (tx) => saveImport(tx, kind, read, upload, importer));
    });
    const people = kindName === 'members' ? describeRows(read, checked) : [];
    console.log([...people, ...describeChecked(checked)].join('\n'));
    if (!checked.ready) throw new OperatorError('Nothing was imported.');
    console.log(dryRun ? 'This was a dry run. Nothing was imported.' : 'Imported.');
  } catch (error) {
    throw error instanceof ApiError ? new OperatorError(error.message) : error;
  }
}
