import { z } from 'zod';
import {
  DATE_ORDERS,
  IMPORT_CAUSES,
  IMPORT_COLUMNS,
  IMPORT_KINDS,
  IMPORT_OUTCOMES,
  MAX_IMPORT_BYTES,
} from '../imports.ts';
import { defineCall } from './call.ts';
import { cursorQuery, done, exportFields, file, id, pageOf } from './fields.ts';

const kind = z.enum(IMPORT_KINDS);
const consoleKind = kind.extract(['churches']);
const column = z.enum(IMPORT_COLUMNS);
export const dateOrder = z.enum(DATE_ORDERS);

const problem = z.object({
  row: z.int().describe('As a spreadsheet numbers it'),
  column: column.nullable(),
  value: z.string(),
  cause: z.enum(IMPORT_CAUSES),
  other: z.string().describe('What the cause refers to: another row, a church, the choices'),
});
export type ImportProblem = z.output<typeof problem>;

const counts = z.record(z.enum(IMPORT_OUTCOMES), z.int());
export type ImportCounts = z.output<typeof counts>;

const preview = z.object({
  sheet: z.string().nullable().describe('The sheet that was read, if the workbook has several'),
  header_row: z.int(),
  headers: z.array(z.string()),
  columns: z.array(
    z.object({
      key: column,
      required: z.boolean(),
      index: z.int().nullable().describe('Into `headers`'),
    }),
  ),
  date_question: z
    .object({ row: z.int(), value: z.string(), day_first: z.string(), month_first: z.string() })
    .nullable()
    .describe('A date that the file leaves open. Answer with `date_order`'),
  date_order: dateOrder.nullable(),
  problem_count: z.int(),
  problems: z.array(problem).describe('The first of them. `problems` under the upload has all'),
  caution_count: z.int(),
  cautions: z
    .array(problem)
    .describe('The gravest of what should be looked at, and does not stop the import'),
  rows: z
    .array(
      z.object({
        row: z.int(),
        outcome: z.enum(IMPORT_OUTCOMES),
        values: z.partialRecord(column, z.string()),
      }),
    )
    .describe('The first good rows, as they were understood'),
});
export type ImportPreview = z.output<typeof preview>;

const uploadSummary = z.object({
  _id: id,
  kind,
  name: z.string(),
  status: z
    .enum(['attention', 'ready', 'checking', 'saving', 'completed', 'failed'])
    .describe('Only `completed` has changed anything'),
  row_count: z.int(),
  checked_count: z.int().describe('The progress, while it is `checking`'),
  counts,
  uploaded_by: z.string(),
  uploaded_at: z.iso.datetime(),
});
export type ImportSummary = z.output<typeof uploadSummary>;

const upload = uploadSummary.extend({
  preview: preview.nullable().describe('Erased with the file, once it is imported'),
});
export type ImportUpload = z.output<typeof upload>;

const importing = { tag: 'Imports', access: { grant: 'Church:CanCreate' } } as const;
const one = {
  ...importing,
  path: 'admin/csv-uploads/:id',
  params: z.object({ id }),
  response: upload,
} as const;

export const getSampleFile = defineCall({
  ...importing,
  method: 'GET',
  path: 'admin/sample-csv-file',
  summary: 'A small file with every column, to fill in',
  query: z.object({ kind: consoleKind.default('churches'), ...exportFields }),
  response: file,
});

export const uploadSpreadsheet = defineCall({
  ...importing,
  method: 'POST',
  path: 'admin/csv-uploads',
  summary: 'Upload a CSV or xlsx file, and see what importing it would do. Nothing changes yet',
  files: {
    field: 'file',
    most: 1,
    limit: { bytes: MAX_IMPORT_BYTES, error: 'spreadsheet_too_large' },
  },
  body: z.object({ kind: consoleKind.default('churches'), date_order: dateOrder.optional() }),
  response: upload,
  errors: [
    'spreadsheet_too_large',
    'spreadsheet_unpacks_too_large',
    'spreadsheet_too_long',
    'spreadsheet_cell_too_long',
    'spreadsheet_too_many_cells',
    'spreadsheet_exceeds_memory',
    'spreadsheet_sprawls',
    'spreadsheet_unreadable',
    'spreadsheet_empty',
  ],
});

export const listUploads = defineCall({
  ...importing,
  method: 'GET',
  path: 'admin/csv-uploads',
  summary: 'Finished imports, and one’s own that are open, newest first',
  query: cursorQuery.extend({ kind: consoleKind.optional() }),
  response: pageOf(uploadSummary),
});

export const getUploadedSheet = defineCall({
  ...one,
  method: 'GET',
  summary: 'An upload, with its preview or its progress',
  errors: ['not_found'],
});

export const adjustUpload = defineCall({
  ...one,
  method: 'PUT',
  summary: 'Match columns differently or answer the question about dates, and check the file again',
  body: z.object({
    columns: z
      .partialRecord(column, z.int().min(0).max(999).nullable())
      .optional()
      .describe('Null leaves a column out'),
    date_order: dateOrder.optional(),
  }),
  errors: ['not_found', 'import_started'],
});

export const exportUploadProblems = defineCall({
  ...one,
  method: 'GET',
  path: 'admin/csv-uploads/:id/problems',
  summary: 'Every problem, by row and cause, as CSV or Excel',
  query: z.object(exportFields),
  response: file,
  errors: ['not_found', 'import_started'],
});

export const startImport = defineCall({
  ...one,
  method: 'POST',
  path: 'admin/csv-uploads/:id/import',
  summary: 'Import every row or none, in the background. Safe to repeat',
  errors: ['not_found', 'import_not_ready'],
});

export const discardUpload = defineCall({
  ...one,
  method: 'DELETE',
  summary: 'Erase an upload that was not imported',
  response: done,
  errors: ['not_found', 'import_started'],
});
