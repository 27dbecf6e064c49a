import { and, desc, eq } from 'drizzle-orm';
import type { Db } from '#server/platform/db/database.ts';
import { imports, type Choices } from './tables/imports.ts';
import { wordKey } from './unknown-words.ts';

function latest<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

export function withChoices(before: Choices, sent: Choices): Choices {
  // Who a row is was answered with other values in view.
  const people = sent.columns ? [] : (before.people ?? []);
  return {
    decimal_mark: sent.decimal_mark ?? before.decimal_mark,
    year: sent.year ?? before.year,
    sheet: sent.sheet ?? before.sheet,
    columns: { ...before.columns, ...sent.columns },
    date_order: sent.date_order ?? before.date_order,
    words: latest([...(before.words ?? []), ...(sent.words ?? [])], wordKey),
    people: latest([...people, ...(sent.people ?? [])], ({ row }) => row),
  };
}

/** What was answered when a church last imported this very file. */
export async function earlierChoices(
  db: Db,
  churchId: string | null,
  digest: string,
): Promise<Choices> {
  if (churchId === null) return {};
  const [earlier] = await db
    .select({ choices: imports.choices })
    .from(imports)
    .where(
      and(
        eq(imports.churchId, churchId),
        eq(imports.digest, digest),
        eq(imports.status, 'completed'),
      ),
    )
    .orderBy(desc(imports.createdAt))
    .limit(1);
  // Whoever was someone else then is on the roll now, and must not be added again.
  const people = earlier?.choices.people?.filter(({ same_as }) => same_as !== null);
  return { ...earlier?.choices, people };
}
