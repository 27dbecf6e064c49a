import { inArray, sql, type SQL } from 'drizzle-orm';
import type { Db } from '../../db/database.ts';
import { addresseeHasDied, personHasDied } from '../people/may-contact.ts';
import { plans } from './tables.ts';

/** Call when gifts of these plans are credited to another member. */
export async function followCredits(db: Db, planIds: string[]): Promise<void> {
  if (planIds.length === 0) return;
  const latest = sql`(select made.entry_id from gifts made
    where made.plan_id = plans.id and made.entry_id is not null order by made.created_at desc limit 1)`;
  // The caller holds a gift, so waiting for its plan could deadlock. The plan's next gift catches up.
  const free = db
    .select({ id: plans.id })
    .from(plans)
    .where(inArray(plans.id, planIds))
    .for('no key update', { skipLocked: true });
  await db.update(plans).set({ entryId: latest }).where(inArray(plans.id, free));
}

// For queries of `plans`. A death changes no plan's row, so unmarking one puts everything back.

const GIVER_HAS_DIED = addresseeHasDied({
  accountId: sql`plans.account_id`,
  entryId: sql`plans.entry_id`,
});

/** PostgreSQL can hash these, and so need not ask the rule about each of a denomination's plans. */
const MAY_HAVE_DIED = sql`(
  exists (select from accounts giver where giver.id = plans.account_id and ${personHasDied(sql`giver.person_id`)})
  or exists (select from roll_entries credited
    where credited.id = plans.entry_id and ${personHasDied(sql`credited.person_id`)}))`;

/** It is shown as paused, whatever its row says. */
export const STOPPED_BY_DEATH: SQL<boolean> = sql`(case when plans.status in ('starting', 'active', 'paused')
  and ${MAY_HAVE_DIED} then ${GIVER_HAS_DIED} else false end)`;
