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

export const pageQuery = z.object({
  page: z.coerce.number<number>().int().min(1).max(MAX_PAGE).default(1),
  limit: z.coerce.number<number>().int().min(1).max(MAX_PAGE_SIZE).default(DEFAULT_PAGE_SIZE),
});
export type PageQuery = z.output<typeof pageQuery>;

export const listQuery = pageQuery.extend({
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

/** One line of text from a person, such as a name. It may end up in a mail's header. */
export function line(maxLength: number): z.ZodString {
  return text(maxLength)
    .min(1, 'Is needed')
    .regex(/^[^\r\n\t]*$/u, 'Must be on one line');
}

/** A boolean, or the word for one that a multipart form sends. */
export const flag = z.union([z.boolean(), z.stringbool()]);

export const done = z.object({ done: z.literal(true) });
export const DONE = { done: true } as const;

/** Bytes to download, in place of JSON. */
export const file = z.object({
  name: z.string(),
  type: z.string(),
  content: z.custom<Uint8Array>(),
});
export type Download = z.output<typeof file>;
