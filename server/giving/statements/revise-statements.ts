import { and, eq, inArray, not, notInArray, sql } from 'drizzle-orm';
import type { StatementDelivery } from '#common/members/roll.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import { jsonRows } from '#server/platform/db/json-rows.ts';
import { statementItems, type RunRow, type StatementItem } from '../core/tables/statements.ts';
import { orderOf } from './gather-statements.ts';
import { replanStatements, type Planned, type Reader } from './plan-statements.ts';
import { followMerges } from './read-addressees.ts';

export type Revised = StatementItem & { reader: Reader | undefined };

function contentOf({ name, email, phone, language, entryIds }: Planned['item']): string {
  return JSON.stringify([name, email, phone, language, entryIds.toSorted()]);
}

/** The entries whose statements are still to come, but for some. */
async function waitingApartFrom(db: Db, runId: string, itemIds: string[]): Promise<Set<string>> {
  const { id, done, entryIds } = statementItems;
  const others = await db
    .select({ entryIds })
    .from(statementItems)
    .where(and(eq(statementItems.runId, runId), not(done), notInArray(id, itemIds)));
  return new Set(others.flatMap((item) => item.entryIds));
}

/**
 * A run can take hours, so the statements that are next are planned again: a member may have been
 * merged, moved out, withdrawn from a joint statement or had their address mended. Call in a transaction.
 */
export async function reviseStatements(
  tx: LocalContext,
  run: RunRow,
  items: StatementItem[],
  delivery: StatementDelivery,
): Promise<Revised[]> {
  if (items.length === 0) return [];
  const { db } = tx;
  const named = items.flatMap(({ entryIds }) => entryIds);
  const current = await followMerges(db, named);
  const itemIds = idsOf(items);
  // A merged entry needs no statement of its own while that of the one it joined is still to come.
  const waiting = named.some((id) => current(id) !== id)
    ? await waitingApartFrom(db, run.id, itemIds)
    : new Set();
  const positions = new Map(
    items.flatMap(({ entryIds, position }) => entryIds.map((id) => [current(id), position])),
  );
  const entryIds = [...positions.keys()].filter((id) => !waiting.has(id));
  const planned = await replanStatements(
    tx,
    await orderOf(db, run),
    { by: run.unit, delivery },
    entryIds,
  );

  const stored = new Map(items.map((item) => [contentOf(item), item]));
  const added: StatementItem[] = [];
  function itemFor({ item }: Planned): StatementItem {
    const same = stored.get(contentOf(item));
    if (same) return same;
    const position = Math.min(...item.entryIds.map((id) => positions.get(id) ?? 0));
    const made = {
      ...item,
      id: tx.ids.uuid(),
      runId: run.id,
      position,
      tokenHash: null,
      done: false,
    };
    added.push(made);
    return made;
  }
  const revised = planned.map((each) => ({ ...itemFor(each), reader: each.reader }));
  const kept = new Set(idsOf(revised));
  const outdated = itemIds.filter((id) => !kept.has(id));
  if (outdated.length > 0)
    await db.delete(statementItems).where(inArray(statementItems.id, outdated));
  if (added.length > 0)
    await db.execute(
      sql`insert into ${statementItems} select * from ${jsonRows(statementItems, added)}`,
    );
  return revised.sort((a, b) => a.position - b.position);
}
