import type { ImportPreview, ImportProblem } from '#common/api/imports.ts';
import { dayIn } from '#common/days.ts';
import { IMPORT_CAUTIONS, type ImportColumnKey, type ImportKindName } from '#common/imports.ts';
import type { LocalContext } from '../../context.ts';
import { announce, churchRoom } from '../../live/announce.ts';
import { recordAudit } from '../audit/record-audit.ts';
import type { Translate } from '../messages/translate.ts';
import { churchImport } from './churches/church-import.ts';
import { keysOf } from './find-table.ts';
import { Flaw, type Importer, type ImportKind, type ImportPlan } from './import-kind.ts';
import { memberImport } from './members/member-import.ts';
import { isNeeded, problemAt, readRows, type ReadTable } from './read-rows.ts';
import type { Choices, ImportRow } from './tables.ts';

const PROBLEMS_SHOWN = 100;
const ROWS_SHOWN = 10;

export const KINDS: Record<ImportKindName, ImportKind> = {
  churches: churchImport,
  members: memberImport,
};

export interface CheckedImport {
  /** No row has a problem, and no question is open. */
  ready: boolean;
  problems: ImportProblem[];
  plan: ImportPlan;
  preview: ImportPreview;
}

export function readImport(
  { clock }: LocalContext,
  kind: ImportKind,
  content: Uint8Array,
  choices: Choices,
  onProgress?: (checked: number) => Promise<unknown>,
): Promise<ReadTable> {
  return readRows(content, kind.columns, choices, dayIn(clock.now(), 'UTC'), onProgress);
}

/** Says what importing the rows would do, as things stand. */
export async function checkImport(
  ctx: LocalContext,
  kind: ImportKind,
  read: ReadTable,
  importer: Importer,
): Promise<CheckedImport> {
  const { table, matches, rows, dateOrder, dateQuestion } = read;
  const keys = keysOf(kind.columns);
  const problems = [...read.problems];
  // What else is wrong with a row may only follow from its bad cell.
  const badlyWritten = new Set(problems.map(({ row }) => row));
  const cellsOf = new Map(table.lines.map(({ row, cells }) => [row, cells]));
  const cellAt = (row: number, column: ImportColumnKey): string =>
    cellsOf.get(row)?.[matches[column] ?? -1] ?? '';
  const plan = await kind.plan(ctx, {
    rows,
    present: new Set(keys.filter((key) => matches[key] !== null)),
    ...importer,
    refuse(row, column, flaw) {
      if (!badlyWritten.has(row)) problems.push(problemAt(row, column, cellAt(row, column), flaw));
    },
  });
  problems.sort((one, other) => one.row - other.row);
  const bad = new Set(problems.map(({ row }) => row));
  const preview: ImportPreview = {
    sheet: table.sheet,
    header_row: table.header.row,
    headers: table.header.cells,
    columns: keys.map((key) => ({
      key,
      required: isNeeded(kind.columns[key], matches),
      index: matches[key] ?? null,
    })),
    date_question: dateQuestion,
    date_order: dateOrder,
    problem_count: problems.length,
    problems: problems.slice(0, PROBLEMS_SHOWN),
    caution_count: plan.cautions.length,
    cautions: plan.cautions
      .toSorted(
        (one, other) =>
          IMPORT_CAUTIONS.indexOf(one.cause) - IMPORT_CAUTIONS.indexOf(other.cause) ||
          one.row - other.row,
      )
      .slice(0, PROBLEMS_SHOWN)
      .map(({ row, column, cause, other }) =>
        problemAt(row, column, cellAt(row, column), new Flaw(cause, other)),
      ),
    rows: rows
      .filter(({ row }) => !bad.has(row))
      .slice(0, ROWS_SHOWN)
      .map(({ row, values }) => ({
        row,
        values: plan.asKept?.(values) ?? values,
        outcome: plan.outcomes.get(row) ?? 'unchanged',
      })),
  };
  return {
    ready: problems.length === 0 && (dateQuestion === null || dateOrder !== null),
    problems,
    plan,
    preview,
  };
}

/** Checks the rows once more with everything locked, and saves all of them or none. Call in a transaction. */
export async function saveImport(
  tx: LocalContext,
  kind: ImportKind,
  read: ReadTable,
  { id, name }: Pick<ImportRow, 'id' | 'name'>,
  importer: Importer,
): Promise<CheckedImport> {
  const { caller, churchId } = importer;
  await kind.lock(tx.db, churchId);
  const checked = await checkImport(tx, kind, read, importer);
  if (!checked.ready) return checked;
  await checked.plan.save(tx);
  await recordAudit(tx, {
    action: kind.auditAs,
    subjectId: id,
    churchId,
    personId: caller?.principal.personId,
    address: caller?.address,
    after: { name, rows: read.rows.length, ...checked.plan.counts },
  });
  await announce(tx, 'church', churchId === null ? 'admins' : churchRoom(churchId));
  return checked;
}

/** An upload's columns, as a check leaves them. */
export function resultOf({
  ready,
  plan,
  preview,
}: CheckedImport): Pick<ImportRow, 'status' | 'counts' | 'preview'> {
  return { status: ready ? 'ready' : 'attention', counts: plan.counts, preview };
}

export function wordProblem(
  t: Translate,
  { column, cause, other }: ImportProblem,
): { column: string; cause: string } {
  return {
    column: column ? t(`importer.column.${column}`) : '',
    cause: t(`importer.cause.${cause}`, { other }),
  };
}
