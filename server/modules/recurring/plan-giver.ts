import { sql, type SQL } from 'drizzle-orm';
import { addresseeHasDied, personHasDied } from '../people/may-contact.ts';

// For queries of `plans`. A death changes no plan's row, so unmarking one puts everything back.

/** The member whom a plan's latest gift was credited to. */
export const CREDITED_ENTRY_ID: SQL<string | null> = sql`(select made.entry_id from gifts made
  where made.plan_id = plans.id and made.entry_id is not null order by made.created_at desc limit 1)`;

export const GIVER_HAS_DIED: SQL<boolean> = addresseeHasDied({
  accountId: sql`plans.account_id`,
  entryId: CREDITED_ENTRY_ID,
});

/** PostgreSQL can hash these, and so need not ask the rule about each of a denomination's plans. */
const MAY_HAVE_DIED = sql`(
  exists (select from accounts giver where giver.id = plans.account_id and ${personHasDied(sql`giver.person_id`)})
  or exists (select from gifts made join roll_entries credited on credited.id = made.entry_id
    where made.plan_id = plans.id and made.plan_id is not null and ${personHasDied(sql`credited.person_id`)}))`;

/** It is shown as paused, whatever its row says. */
export const STOPPED_BY_DEATH: SQL<boolean> = sql`(case when plans.status in ('starting', 'active', 'paused')
  and ${MAY_HAVE_DIED} then ${GIVER_HAS_DIED} else false end)`;
