import { sql } from 'drizzle-orm';
import {
  boolean,
  date,
  index,
  integer,
  jsonb,
  pgTable,
  text,
  uniqueIndex,
  uuid,
  type AnyPgColumn,
} from 'drizzle-orm/pg-core';
import type { ChurchWallet, PayoutAccount } from '#common/churches/api/church-fields.ts';
import { mapDetails } from '#common/churches/church-details.ts';
import type { ChurchLevel } from '#common/churches/church-levels.ts';
import type { AccountDoubt, RunAction, RunItemStatus } from '#common/churches/churches.ts';
import type { ErrorCode } from '#common/platform/errors.ts';
import type { Language } from '#common/platform/languages.ts';
import type { Currency } from '#common/platform/money/currencies.ts';
import { ancestorColumns, instant, requiredRef } from '#server/platform/db/columns.ts';
import { regions } from '#server/platform/places/tables.ts';
import { uploads } from '#server/platform/uploads/tables.ts';

/** `unclaimed` is a place in the tree that nobody has been approved for. */
export type ChurchStatus = 'unclaimed' | 'approved';

export const churches = pgTable(
  'churches',
  {
    id: uuid().primaryKey(),
    /** Null for the headquarters, and for a church that stands alone. */
    parentId: uuid().references((): AnyPgColumn => churches.id),
    level: text().$type<ChurchLevel>().notNull(),
    /** Where it lies now. Its own level holds its own id. A trigger keeps them. */
    ...ancestorColumns(),
    /** Set on areas. */
    regionId: uuid().references(() => regions.id),
    name: text().notNull(),
    code: text().notNull().unique(),
    /** What givers dial. A trigger puts the next free one in place of the 0, and it never changes. */
    number: integer().notNull().default(0).unique(),
    ...mapDetails(() => text()),
    foundedOn: date(),
    logoId: uuid().references(() => uploads.id, { onDelete: 'set null' }),
    /** The name, town and code, folded. */
    searchText: text().notNull(),
    status: text().$type<ChurchStatus>().notNull(),

    currency: text().$type<Currency>().notNull(),
    timeZone: text().notNull(),
    subaccountCode: text(),
    /** The gateway lists payouts by this, and not by the code. */
    subaccountId: text(),
    subaccountVerified: boolean(),
    payoutAccount: jsonb().$type<PayoutAccount>(),
    /** The change that set it, so that approving that again is known for a repeat. */
    payoutChangeId: uuid(),
    /** Where a giver who cannot reach us may send money directly. */
    wallet: jsonb().$type<ChurchWallet>(),
    createdAt: instant().notNull(),
  },
  (table) => [
    index().on(table.parentId),
    index().on(table.districtId),
    index().on(table.areaId),
    index().on(table.hqId),
    index().on(table.regionId),
  ],
);

export type Church = typeof churches.$inferSelect;

/** What a church is to get when it is approved. Each part is erased once the church has it. */
export const churchSetups = pgTable('church_setups', {
  churchId: uuid()
    .primaryKey()
    .references(() => churches.id, { onDelete: 'cascade' }),
  /** The gateway's code for it, or its name as typed if the list of banks was not to be had. */
  bank: text(),
  accountNumber: text(),
  adminName: text(),
  adminEmail: text(),
  adminPhone: text(),
  adminLanguage: text().$type<Language>(),
  /** When a subaccount was first asked for. From then on, the gateway may have one. */
  subaccountAskedAt: instant(),
});
export type Setup = Omit<typeof churchSetups.$inferSelect, 'churchId' | 'subaccountAskedAt'>;

/** An admin's order to approve or invite many churches. A sweeper carries it out. */
export const churchRuns = pgTable('church_runs', {
  id: uuid().primaryKey(),
  action: text().$type<RunAction>().notNull(),
  /** The account in whose name, and with whose rights, it runs. */
  accountId: uuid().notNull(),
  address: text().notNull(),
  language: text().$type<Language>().notNull(),
  /** Set while the gateway's budget is spent. */
  pausedUntil: instant(),
  createdAt: instant().notNull(),
});
export type Run = typeof churchRuns.$inferSelect;

export const churchRunItems = pgTable(
  'church_run_items',
  {
    id: uuid().primaryKey(),
    runId: requiredRef(() => churchRuns.id),
    /** A church or an application. Either may be removed later, so its name is kept here. */
    subjectId: uuid().notNull(),
    name: text().notNull(),
    status: text().$type<RunItemStatus>().notNull(),
    error: text().$type<ErrorCode>(),
    /** The account that a held item shows. On a pending one, a person has confirmed it. */
    account: jsonb().$type<PayoutAccount>(),
    doubts: jsonb().$type<AccountDoubt[]>().notNull().default([]),
    tries: integer().notNull().default(0),
    /** Until then a process is working on it, or the gateway may still be. */
    heldUntil: instant().notNull(),
  },
  (table) => [
    index().on(table.runId),
    uniqueIndex('church_run_items_one_pending')
      .on(table.subjectId)
      .where(sql`${table.status} = 'pending'`),
  ],
);
export type RunItem = typeof churchRunItems.$inferSelect;
