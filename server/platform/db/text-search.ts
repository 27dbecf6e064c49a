import { sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { foldName } from '#common/platform/fold-name.ts';

/** A text as `foldName` would spell its words, for a column that keeps no folded copy. Triggers use the same function. */
export function foldedText(text: SQL | PgColumn): SQL {
  return sql`fold_name(${text})`;
}

/** The words of a folded text, as a GIN index holds them. */
export function searchVector(text: SQL | PgColumn): SQL {
  return sql`to_tsvector('simple', ${text})`;
}

export function wordsIn(q: string): string[] {
  return foldName(q).split(' ').filter(Boolean);
}

/** Every word of a search begins a word of a folded text. An index on `searchVector` serves it. */
export function matchesWordPrefixes(text: SQL | PgColumn, q: string): SQL {
  const words = wordsIn(q);
  if (words.length === 0) return sql`false`;
  return sql`${searchVector(text)} @@ ${words.map((word) => `${word}:*`).join(' & ')}::text::tsquery`;
}

const AFTER_ALL = 'z'.repeat(32);

/** Texts of letters and digits that begin so. Unlike `like` alone, a plain index serves it in any collation. */
export function beginsWith(column: PgColumn, start: string): SQL {
  return sql`(${column} between ${start} and ${start + AFTER_ALL} and starts_with(${column}, ${start}))`;
}
