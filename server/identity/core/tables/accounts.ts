import { sql } from 'drizzle-orm';
import {
  boolean,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  unique,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import type { ChurchRole } from '#common/churches/churches.ts';
import type { UserType } from '#common/identity/access/permissions.ts';
import type { MfaMethod, User } from '#common/identity/api/user.ts';
import type { Delivery } from '#common/platform/api/outbox.ts';
import type { Language } from '#common/platform/languages.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { people } from '#server/members/core/tables/people.ts';
import { instant, requiredRef } from '#server/platform/db/columns.ts';
import { searchVector } from '#server/platform/db/text-search.ts';
import { uploads } from '#server/platform/uploads/tables.ts';
import type { Channel } from '../contact.ts';

/**
 * A way for a person to sign in. An address or number is theirs alone only once it is confirmed,
 * so nobody can block someone else's by registering it, or learn that it is taken.
 */
export const accounts = pgTable(
  'accounts',
  {
    id: uuid().primaryKey(),
    personId: uuid()
      .notNull()
      .unique('accounts_person_id_unique')
      .references(() => people.id),
    /** What they registered as. A member who is given a role at a church counts as a church user. */
    kind: text().$type<UserType>().notNull(),
    status: text().$type<User['status']>().notNull(),
    /** The person's name, folded. A trigger keeps it, so that lists can search and sort by it. */
    searchName: text().notNull().default(''),
    email: text(),
    emailConfirmed: boolean().notNull().default(false),
    phone: text(),
    phoneConfirmed: boolean().notNull().default(false),
    /** Null until an invitation is accepted, or a member who registered by code adds one. */
    passwordHash: text(),
    /** It was set by whoever held the SIM, so it proves no more than a code does. */
    passwordUnproved: boolean().notNull().default(false),
    registeredByCode: boolean().notNull().default(false),
    passwordChangedAt: instant(),
    mustChangePassword: boolean().notNull().default(false),
    language: text().$type<Language>().notNull(),
    churchId: uuid().references(() => churches.id),
    /** The church that they registered to set up, until it has a place in the tree. */
    registeredChurchName: text(),
    avatarId: uuid().references(() => uploads.id, { onDelete: 'set null' }),
    /** Which privacy notice they accepted, and when. */
    consentVersion: integer(),
    consentedAt: instant(),
    /** Whether receipts and reminders may come that way. */
    noticesBySms: boolean().notNull().default(true),
    noticesByEmail: boolean().notNull().default(true),
    mfaMethod: text().$type<MfaMethod>(),
    /** Encrypted under APP_SECRET. */
    mfaSecret: text(),
    /** The authenticator's last time step that was accepted, so that no code works twice. */
    mfaLastStep: integer(),
    recoveryCodeHashes: text()
      .array()
      .notNull()
      .default(sql`'{}'`),
    createdAt: instant().notNull(),
  },
  (table) => [
    uniqueIndex('accounts_confirmed_email')
      .on(table.email)
      .where(sql`${table.emailConfirmed}`),
    uniqueIndex('accounts_confirmed_phone')
      .on(table.phone)
      .where(sql`${table.phoneConfirmed}`),
    index().on(table.email),
    index().on(table.phone),
    index().on(table.churchId),
    index().on(table.avatarId),
    index().on(table.searchName, table.id),
    index('accounts_words').using('gin', searchVector(table.searchName)),
    index().on(table.createdAt, table.id),
    index('accounts_active_users')
      .on(table.createdAt, table.kind)
      .where(sql`${table.kind} <> 'admin' and ${table.status} = 'active'`),
    index('accounts_unconfirmed')
      .on(table.createdAt)
      .where(sql`${table.status} = 'pending_confirmation'`),
    index('accounts_of_churches')
      .on(table.createdAt, table.id)
      .where(sql`${table.kind} = 'church'`),
    index('accounts_admins')
      .on(table.id)
      .where(sql`${table.kind} = 'admin'`),
  ],
);
export type Account = typeof accounts.$inferSelect;

/** One signed-in device. Tokens are stored only as hashes. */
export const sessions = pgTable(
  'sessions',
  {
    id: uuid().primaryKey(),
    accountId: requiredRef(() => accounts.id, { onDelete: 'cascade' }),
    accessHash: text().notNull().unique('sessions_access_hash_unique'),
    accessExpiresAt: instant().notNull(),
    refreshHash: text().notNull().unique('sessions_refresh_hash_unique'),
    /** The refresh token before this one, and the salt with which it yields the current pair. */
    previousHash: text().unique('sessions_previous_hash_unique'),
    salt: text(),
    /** When the current pair was first used, which shows that the device did get it. */
    pairUsedAt: instant(),
    keepSignedIn: boolean().notNull(),
    /** What began it, for as long as that has proved only a SIM and the session opens nothing. */
    lockedAfter: text().$type<'code' | 'unproved_password'>(),
    /** Names its row among the known devices, if it has one. */
    deviceHash: text(),
    /** Its signed requests that were carried out, by their digests, so that none is twice. */
    deliveries: jsonb().$type<Record<string, Delivery>>().notNull().default({}),
    browser: text(),
    system: text(),
    address: text().notNull(),
    createdAt: instant().notNull(),
    lastSeenAt: instant().notNull(),
    expiresAt: instant().notNull(),
  },
  (table) => [index().on(table.accountId), index().on(table.expiresAt)],
);
export type Session = typeof sessions.$inferSelect;

/** An offer of a role at a church, or of an admin's account. It goes once it is accepted or withdrawn. */
export const invitations = pgTable(
  'invitations',
  {
    id: uuid().primaryKey(),
    /** The invitee's account, which has no password if it was made for them. */
    accountId: requiredRef(() => accounts.id, { onDelete: 'cascade' }),
    /** Both are null for an admin, whose roles wait on an account that nobody can sign in to yet. */
    churchId: uuid().references(() => churches.id, { onDelete: 'cascade' }),
    role: text().$type<ChurchRole>(),
    /** As the inviter gave it. They see nothing of an account until its owner accepts. */
    name: text().notNull(),
    channel: text().$type<Channel>().notNull(),
    recipient: text().notNull(),
    language: text().$type<Language>().notNull(),
    /** Names its latest message, whose status says whether it arrived. */
    messagePurpose: text(),
    expiresAt: instant().notNull(),
    declinedAt: instant(),
  },
  (table) => [
    unique('invitations_key').on(table.accountId, table.churchId).nullsNotDistinct(),
    index().on(table.churchId),
  ],
);
export type Invitation = typeof invitations.$inferSelect;

/** The addresses that are to change. Null is for one that is removed. */
export type NewContacts = Partial<Record<Channel, string | null>>;

/** An admin's change to an account's email or phone, which waits for a second admin or for its time. */
export const contactChanges = pgTable('contact_changes', {
  accountId: uuid()
    .primaryKey()
    .references(() => accounts.id, { onDelete: 'cascade' }),
  contacts: jsonb().$type<NewContacts>().notNull(),
  askedBy: requiredRef(() => accounts.id),
  address: text().notNull(),
  dueAt: instant().notNull(),
});
export type ContactChange = typeof contactChanges.$inferSelect;

/** A device that has made an account or given its password or second fact, by the hash of a secret of its own making. */
export const knownDevices = pgTable(
  'known_devices',
  {
    accountId: requiredRef(() => accounts.id, { onDelete: 'cascade' }),
    secretHash: text().notNull(),
    lastUsedAt: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.accountId, table.secretHash] })],
);
