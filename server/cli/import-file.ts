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
import {
  checkImport,
  KINDS,
  saveImport,
  wordProblem,
  type CheckedImport,
} from '../modules/imports/check-import.ts';
import { readRows } from '../modules/imports/read-rows.ts';
import { translatorFor } from '../modules/messages/translate.ts';
import { OperatorError } from '../operator-error.ts';
import type { Settings } from '../settings.ts';
import type { Flags } from './create-admin.ts';
import { withoutServer } from './without-server.ts';

const DATE_FLAGS: Record<string, DateOrder> = {
  'day-first': 'day_first',
  'month-first': 'month_first',
};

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

/** A dry run makes no database. Where there is none, it tries the file on an empty one that is thrown away. */
async function tryOut<Result>(
  settings: Settings,
  work: (ctx: Context) => Promise<Result>,
): Promise<Result> {
  if (settings.DATABASE_URL !== undefined || existsSync(embeddedFolder(settings.DATA_DIR)))
    return withoutServer(settings, work);
  console.log(`There is no database in ${settings.DATA_DIR} yet, so everything counts as new.`);
  const DATA_DIR = await mkdtemp(path.join(tmpdir(), 'offertory-'));
  return withoutServer({ ...settings, DATA_DIR }, work).finally(() =>
    rm(DATA_DIR, { recursive: true, force: true }),
  );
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
  try {
    if ((await stat(file)).size > MAX_IMPORT_BYTES) throw new ApiError('spreadsheet_too_large');
    const read = await readRows(
      await readFile(file),
      kind.columns,
      { date_order: dateOrder },
      dayIn(systemClock.now(), 'UTC'),
    );
    const checked = await (dryRun ? tryOut : withoutServer)(settings, async (ctx) => {
      if (settings.PAYSTACK_SECRET_KEY !== undefined) await kind.prepare?.(ctx);
      const upload = { id: ctx.ids.uuid(), name: path.basename(file) };
      return dryRun
        ? checkImport(ctx, kind, read, null)
        : inTransaction(ctx, (tx) => saveImport(tx, kind, read, upload, null));
    });
    console.log(describeChecked(checked).join('\n'));
    if (!checked.ready) throw new OperatorError('Nothing was imported.');
    console.log(dryRun ? 'This was a dry run. Nothing was imported.' : 'Imported.');
  } catch (error) {
    throw error instanceof ApiError ? new OperatorError(error.message) : error;
  }
}
