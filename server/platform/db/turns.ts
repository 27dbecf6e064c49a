import { createHash } from 'node:crypto';
import { sql } from 'drizzle-orm';
import type { Db } from './database.ts';
import { draftOf } from './draft.ts';
import { addRow, findRow, updateRow } from './row-queries.ts';
import { sqlStatement } from './statement.ts';
import { turns } from './tables.ts';

const take = sqlStatement(
  ['slot'],
  ({ slot }) => sql`insert into turns (slot, taken) values (${slot}, 1)
    on conflict (slot) do update set taken = turns.taken + 1`,
);

/** Keys share 65,536 rows for each kind. Two that meet on one only wait for each other. */
function slotOf(kind: string, key: string): string {
  return `${kind}:${createHash('sha256').update(key).digest('hex').slice(0, 4)}`;
}

export function readTurn(
  db: Db,
  kind: string,
  key: string,
): Promise<{ taken: number } | undefined> {
  return findRow(db, turns, turns.slot, slotOf(kind, key));
}

/**
 * Like `lockKey`, but it leaves a mark, so that a draft can tell whether anyone has had the key since it read.
 * What the key protects must be read after this, or together with `readTurn`.
 */
export async function takeTurn(db: Db, kind: string, key: string): Promise<void> {
  const slot = slotOf(kind, key);
  if (!draftOf(db)) {
    await take(db, { slot });
    return;
  }
  const last = await readTurn(db, kind, key);
  if (last) await updateRow(db, turns, slot, { taken: last.taken + 1 });
  else await addRow(db, turns, { slot, taken: 1 });
}
