import { z } from 'zod';

/**
 * A backup is gzipped JSON, one value to a line: this header; for each table, a line that names
 * it and then its rows; and a last line that counts the rows. It is the same on both engines.
 */
export const header = z.object({
  format: z.literal('offertory-backup'),
  schema_version: z.int().min(1),
});

/** Rows are objects, so the lines between them are arrays. */
export const marker = z.union([
  z.tuple([z.literal('table'), z.string()]),
  z.tuple([z.literal('end'), z.int()]),
]);
