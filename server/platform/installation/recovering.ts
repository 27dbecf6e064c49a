import { sql } from 'drizzle-orm';
import type { Db } from '../db/database.ts';
import { statement } from '../db/statement.ts';
import type { Sweeper } from '../jobs/sweepers.ts';
import { reconciliations } from './tables.ts';

const RECOVERY = sql`${reconciliations.endedAt} is null and ${reconciliations.recovering}`;
/** True while the gateway may know of payments that our rows do not. */
export const IS_RECOVERING = sql`exists (select from ${reconciliations} where ${RECOVERY})`;

const readRecovery = statement([], (db) =>
  db.select({ id: reconciliations.id }).from(reconciliations).where(RECOVERY),
);

export async function isRecovering(db: Db): Promise<boolean> {
  return (await readRecovery(db, {})).length > 0;
}

export function heldWhileRecovering(db: Db, sweeper: Sweeper): Sweeper {
  if (!sweeper.waitsForRecovery) return sweeper;
  return {
    ...sweeper,
    async run(stopping) {
      if (!(await isRecovering(db))) await sweeper.run(stopping);
    },
  };
}
