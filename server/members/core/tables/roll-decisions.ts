import { boolean, index, pgTable, primaryKey } from 'drizzle-orm/pg-core';
import { churches } from '#server/churches/core/tables/churches.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { requiredRef } from '#server/platform/db/columns.ts';
import { rollEntries } from './people.ts';

/** Pairs of entries that staff know to be two people. The lower id comes first. */
export const distinctEntries = pgTable(
  'distinct_entries',
  {
    oneId: requiredRef(() => rollEntries.id, { onDelete: 'cascade' }),
    otherId: requiredRef(() => rollEntries.id, { onDelete: 'cascade' }),
  },
  (table) => [primaryKey({ columns: [table.oneId, table.otherId] }), index().on(table.otherId)],
);

/** Accounts that name a church as theirs, and that its staff do not know as members. None can link itself. */
export const dismissedAccounts = pgTable(
  'dismissed_accounts',
  {
    churchId: requiredRef(() => churches.id, { onDelete: 'cascade' }),
    accountId: requiredRef(() => accounts.id, { onDelete: 'cascade' }),
    /** Staff undid its link, so it waits for them again. */
    unlinked: boolean().notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.churchId, table.accountId] })],
);
