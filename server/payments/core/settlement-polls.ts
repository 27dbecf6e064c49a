import { eq } from 'drizzle-orm';
import type { Db } from '#server/platform/db/database.ts';
import { settlementPolls } from './tables/settlements.ts';

export async function deleteSettlementPoll(db: Db, churchId: string): Promise<void> {
  await db.delete(settlementPolls).where(eq(settlementPolls.churchId, churchId));
}
