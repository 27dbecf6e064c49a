import { index, pgTable, primaryKey, text, unique, uuid } from 'drizzle-orm/pg-core';
import type { ChurchFlag } from '#common/identity/access/permissions.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { requiredRef } from '#server/platform/db/columns.ts';
import { accounts } from './accounts.ts';

// A label, name or description is null where the shipped one holds, which is in each language.

export const resources = pgTable('resources', { name: text().primaryKey(), label: text() });

export const resourceActions = pgTable('resource_actions', {
  /** `Resource:Action`. */
  grant: text().primaryKey(),
  resource: text()
    .notNull()
    .references(() => resources.name),
  action: text().notNull(),
  label: text(),
});

/** A named set of grants. */
export const policies = pgTable('policies', {
  key: text().primaryKey(),
  name: text(),
  description: text(),
});

export const policyGrants = pgTable(
  'policy_grants',
  {
    policyKey: text()
      .notNull()
      .references(() => policies.key, { onDelete: 'cascade' }),
    grant: text()
      .notNull()
      .references(() => resourceActions.grant),
  },
  (table) => [primaryKey({ columns: [table.policyKey, table.grant] })],
);

/** An admin's role is made of policies and grants. A church's is made of flags, and is held at one church. */
export const roles = pgTable('roles', {
  key: text().primaryKey(),
  kind: text().$type<'admin' | 'church'>().notNull(),
  flags: text().array().$type<ChurchFlag[]>().notNull(),
  name: text(),
  description: text(),
});

export const rolePolicies = pgTable(
  'role_policies',
  {
    roleKey: text()
      .notNull()
      .references(() => roles.key, { onDelete: 'cascade' }),
    policyKey: text()
      .notNull()
      .references(() => policies.key),
  },
  (table) => [primaryKey({ columns: [table.roleKey, table.policyKey] })],
);

/** What a role grants beside its policies. */
export const roleGrants = pgTable(
  'role_grants',
  {
    roleKey: text()
      .notNull()
      .references(() => roles.key, { onDelete: 'cascade' }),
    grant: text()
      .notNull()
      .references(() => resourceActions.grant),
  },
  (table) => [primaryKey({ columns: [table.roleKey, table.grant] })],
);

export const accountRoles = pgTable(
  'account_roles',
  {
    accountId: requiredRef(() => accounts.id, { onDelete: 'cascade' }),
    roleKey: text()
      .notNull()
      .references(() => roles.key),
    churchId: uuid().references(() => churches.id),
  },
  (table) => [
    unique('account_roles_key')
      .on(table.accountId, table.roleKey, table.churchId)
      .nullsNotDistinct(),
    index().on(table.churchId),
    index().on(table.roleKey),
  ],
);

/** An exception for one account, by URN. */
export const specialRules = pgTable(
  'special_rules',
  {
    accountId: requiredRef(() => accounts.id, { onDelete: 'cascade' }),
    effect: text().$type<'allow' | 'deny'>().notNull(),
    resource: text().notNull(),
    actions: text().array().notNull(),
  },
  (table) => [index().on(table.accountId)],
);
