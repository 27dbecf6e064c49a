import { sql, type SQL } from 'drizzle-orm';
import { addresseeHasDied, personHasDied } from '#server/members/core/may-contact.ts';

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
