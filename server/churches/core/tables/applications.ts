import { sql } from 'drizzle-orm';
import { index, jsonb, pgTable, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import type { PayoutAccount } from '#common/churches/api/church-fields.ts';
import type { Application } from '#common/churches/api/onboarding.ts';
import { mapDetails } from '#common/churches/church-details.ts';
import type { ChurchLevel } from '#common/churches/church-levels.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { instant, requiredRef } from '#server/platform/db/columns.ts';
import { regions } from '#server/platform/places/tables.ts';
import { uploads } from '#server/platform/uploads/tables.ts';
import { churches } from './churches.ts';

/** Someone's wish to run a church. Until it is approved, it changes nothing in the tree and gives no role. */
export const applications = pgTable(
  'applications',
  {
    /** A new church takes this id too. */
    id: uuid().primaryKey(),
    /** Null once the applicant has closed their account. */
    accountId: uuid().references(() => accounts.id),
    status: text().$type<Application['status']>().notNull(),
    declineReason: text(),
    /** The church that it claims; once approved, the church that it is about. */
    churchId: uuid().references(() => churches.id),
    name: text(),
    level: text().$type<ChurchLevel>(),
    parentId: uuid().references(() => churches.id),
    regionId: uuid().references(() => regions.id),
    ...mapDetails(() => text()),
    logoId: uuid().references(() => uploads.id, { onDelete: 'set null' }),
    timeZone: text().notNull(),
    currency: text().$type<Currency>().notNull(),
    payoutAccount: jsonb().$type<PayoutAccount>(),
    /** When a subaccount was first asked for. From then on, the gateway may have one. */
    subaccountAskedAt: instant(),
    /** Until then one request is approving it, and no other may decide. */
    claimedUntil: instant(),
    submittedAt: instant(),
    createdAt: instant().notNull(),
  },
  (table) => [
    uniqueIndex('applications_one_open')
      .on(table.accountId)
      .where(sql`${table.status} <> 'approved'`),
    index().on(table.accountId),
    index().on(table.churchId),
  ],
);
export type ApplicationRow = typeof applications.$inferSelect;

export const applicationDocuments = pgTable(
  'application_documents',
  {
    uploadId: uuid()
      .primaryKey()
      .references(() => uploads.id, { onDelete: 'cascade' }),
    applicationId: requiredRef(() => applications.id, { onDelete: 'cascade' }),
  },
  (table) => [index().on(table.applicationId)],
);
