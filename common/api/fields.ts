import { z } from 'zod';
import { LANGUAGES } from '../languages.ts';
import { CURRENCY_CODES } from '../money/currencies.ts';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from './wire.ts';

const MAX_PAGE = 1_000_000;

/** In lower case, so that an id has one spelling in locks and comparisons. */
export const id = z.guid('Must be a UUID').toLowerCase();

export const currency = z.enum(CURRENCY_CODES);
export const language = z.enum(LANGUAGES);

export const amountMinor = z
  .int('Must be a whole number of minor units, such as pesewas')
  .positive('Must be more than zero');

/** Text from a person. The database can store neither a NUL nor half of a surrogate pair. */
export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(maxLength)
    .refine(
      (value) => !/[\p{Cc}\p{Cs}]/u.test(value.replace(/[\t\r\n]/gu, '')),
      'Must not contain control characters',
    );
}

export const names = z.object({
  en: z.string(),
  de: z.string().optional(),
  fr: z.string().optional(),
  pt: z.string().optional(),
});

export const listQuery = z.object({
  page: z.coerce.number<number>().int().min(1).max(MAX_PAGE).default(1),
  limit: z.coerce.number<number>().int().min(1).max(MAX_PAGE_SIZE).default(DEFAULT_PAGE_SIZE),
  q: text(100).optional(),
  sort: z.enum(['name', '-name']).optional(),
});
export type ListQuery = z.output<typeof listQuery>;

export interface Page<Row> {
  data: Row[];
  total: number;
  page: number;
  limit: number;
}

export function pageOf<Row extends z.ZodType>(row: Row): z.ZodType<Page<z.output<Row>>> {
  return z.object({ data: z.array(row), total: z.int(), page: z.int(), limit: z.int() });
}

export const errorBody = z.object({
  code: z.string(),
  message: z.string(),
  details: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
});
