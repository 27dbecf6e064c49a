import { and, eq, inArray, not, type SQL } from 'drizzle-orm';
import { inChurchScope, type ChurchScope } from '#server/churches/core/church-scope.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { rollEntries, type RollEntry } from '#server/members/core/tables/people.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import { IS_REVERSED } from '../core/filter-gifts.ts';
import { gifts } from '../core/tables/gifts.ts';
import type { RunRow, StatementItem } from '../core/tables/statements.ts';
import { readGiven, type StatementLine } from '../history/read-statement.ts';
import { followMerges } from './read-addressees.ts';

/** What is the same for every statement of one order. */
export interface Order {
  churchScope: ChurchScope;
  from: string;
  to: string;
}

/** Whose statement one is. */
export type Addressee = Pick<StatementItem, 'name' | 'entryIds'>;

export interface Gathered {
  name: string;
  entries: RollEntry[];
  lines: StatementLine[];
}

/** Staff can read these statements, so a gift that was made anonymously is not on them. */
export function statedGifts(churchScope: ChurchScope): SQL | undefined {
  const { id, currency } = churchScope.church;
  return and(
    inChurchScope(gifts, churchScope),
    eq(gifts.churchId, id),
    eq(gifts.currency, currency),
    not(gifts.anonymous),
    not(IS_REVERSED),
  );
}

export async function orderOf(
  db: Db,
  { churchId, through, fromDay, toDay }: RunRow,
): Promise<Order> {
  return {
    churchScope: { church: await getChurch(db, churchId), through },
    from: fromDay,
    to: toDay,
  };
}

/** Reads several statements at once. An entry that has since been merged is stated as the one that it joined. */
export async function gatherStatements<Item extends Addressee>(
  db: Db,
  { churchScope, from, to }: Order,
  items: Item[],
): Promise<(Item & Gathered)[]> {
  const named = items.flatMap(({ entryIds }) => entryIds);
  const current = await followMerges(db, named);
  const found = await db
    .select()
    .from(rollEntries)
    .where(inArray(rollEntries.id, named.map(current)))
    .orderBy(rollEntries.searchName, rollEntries.id);
  const credited = inArray(gifts.entryId, idsOf(found));
  const all = await readGiven(db, and(credited, statedGifts(churchScope)), from, to);
  return items.map((item) => {
    const entries = found.filter(({ id }) => item.entryIds.map(current).includes(id));
    const own = new Set<string | null>(idsOf(entries));
    return { ...item, entries, lines: all.filter((line) => own.has(line.entry_id)) };
  });
}
