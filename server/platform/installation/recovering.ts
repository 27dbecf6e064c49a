import { sql } from 'drizzle-orm';
import type { Db } from '../db/database.ts';
import { statement } from '../db/statement.ts';
import type { Sweeper } from '../jobs/sweepers.ts';

const RECOVERY = sql`select from reconciliations where ended_at is null and recovering`;
/** True while the gateway may know of payments that our rows do not. */
export const IS_RECOVERING = sql`exists (${RECOVERY})`;

const readRecovery = statement([], () => RECOVERY);

export async function isRecovering(db: Db): Promise<boolean> {
  return (await readRecovery(db, {})).rows.length > 0;
}

export function pausedWhileRecovering(db: Db, sweeper: Sweeper): Sweeper {
  if (!sweeper.waitsForRecovery) return sweeper;
  return {
    ...sweeper,
    async run(stopping) {
      if (!(await isRecovering(db))) await sweeper.run(stopping);
    },
  };
}
