import { sql } from 'drizzle-orm';
import type { Db } from '../db/database.ts';
import { lookup } from '../db/lookup.ts';
import type { Sweeper } from '../jobs/sweepers.ts';

const RECOVERY = sql`from reconciliations where ended_at is null and recovering`;
/** True while the gateway may know of payments that our rows do not. */
export const IS_RECOVERING = sql`exists (select ${RECOVERY})`;

const readRecovery = lookup({}, {}, () => RECOVERY);

export async function isRecovering(db: Db): Promise<boolean> {
  return (await readRecovery(db, {})).length > 0;
}

export function pausedWhileRecovering(ctx: { db: Db }, sweeper: Sweeper): Sweeper {
  if (!sweeper.waitsForRecovery) return sweeper;
  return {
    ...sweeper,
    async run(stopping) {
      if (!(await isRecovering(ctx.db))) await sweeper.run(stopping);
    },
  };
}
