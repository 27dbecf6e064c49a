import { jsonb, pgTable, text, uuid } from 'drizzle-orm/pg-core';
import type { PayoutAccount } from '#common/churches/api/church-fields.ts';
import { people } from '#server/members/core/tables/people.ts';
import { instant, requiredRef } from '#server/platform/db/columns.ts';
import { churches } from './churches.ts';

/** A church's latest request to be paid elsewhere. It goes when it is carried out or withdrawn. */
export const payoutChanges = pgTable('payout_changes', {
  id: uuid().primaryKey(),
  churchId: uuid()
    .notNull()
    .unique('payout_changes_church_id_unique')
    .references(() => churches.id),
  /** `approving` has gone to the gateway, or may have, so it can only be finished. */
  status: text().$type<'pending' | 'approving' | 'declined'>().notNull(),
  account: jsonb().$type<PayoutAccount>().notNull(),
  declineReason: text(),
  requestedBy: requiredRef(() => people.id),
  requestedAt: instant().notNull(),
});
export type PayoutChangeRow = typeof payoutChanges.$inferSelect;
