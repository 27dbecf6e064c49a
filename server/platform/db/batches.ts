import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql, type SQL } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';

const BATCH_SIZE = 500;

/** Hands out a long list in parts, and lets waiting requests in between them. */
export async function* inBatches<Item>(
  items: readonly Item[],
  size = BATCH_SIZE,
): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += size) {
    yield items.slice(start, start + size);
    await nextTurn();
  }
}

/** The `set` of an upsert that takes these fields from the row that was to be inserted. */
export function takeIncoming(fields: readonly string[]): Record<string, SQL> {
  return Object.fromEntries(
    fields.map((field) => [field, sql`excluded.${sql.identifier(toSnakeCase(field))}`]),
  );
}

/** For a list of any length, in one parameter. */
export function textList(values: string[]): SQL {
  return sql`(select jsonb_array_elements_text(${JSON.stringify(values)}::text::jsonb))`;
}
