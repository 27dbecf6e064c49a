import { boolean, index, jsonb, pgTable, text, uuid, type AnyPgColumn } from 'drizzle-orm/pg-core';
import type { PayoutAccount } from '#common/api/church-fields.ts';
import type { ChurchLevel } from '#common/church-levels.ts';
import type { Currency } from '#common/money/currencies.ts';
import { instant } from '../../db/columns.ts';
import { regions } from '../places/tables.ts';
import { uploads } from '../uploads/tables.ts';

/** `unclaimed` is a place in the tree that nobody has been approved for. */
export type ChurchStatus = 'unclaimed' | 'approved';

export const churches = pgTable(
  'churches',
  {
    id: uuid().primaryKey(),
    /** Null for the headquarters, and for a church that stands alone. */
    parentId: uuid().references((): AnyPgColumn => churches.id),
    level: text().$type<ChurchLevel>().notNull(),
    /** Set on areas. */
    regionId: uuid().references(() => regions.id),
    name: text().notNull(),
    code: text().notNull().unique(),
    town: text(),
    /** For the letterhead. */
    address: text(),
    phone: text(),
    email: text(),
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
    createdAt: instant().notNull(),
  },
  (table) => [index().on(table.parentId), index().on(table.regionId)],
);

export type Church = typeof churches.$inferSelect;
