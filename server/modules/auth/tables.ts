import { boolean, index, jsonb, pgTable, smallint, text, uuid } from 'drizzle-orm/pg-core';
import type { TokenPurpose } from '#common/api/call.ts';
import type { MfaMethod } from '#common/api/user.ts';
import { instant } from '../../db/columns.ts';
import type { Channel } from '../accounts/contact.ts';
import { accounts } from '../accounts/tables.ts';

/** One signed-in device. Tokens are stored only as hashes. */
export const sessions = pgTable(
  'sessions',
  {
    id: uuid().primaryKey(),
    accountId: uuid()
      .notNull()
      .references(() => accounts.id, { onDelete: 'cascade' }),
    accessHash: text().notNull().unique('sessions_access_hash_unique'),
    accessExpiresAt: instant().notNull(),
    refreshHash: text().notNull().unique('sessions_refresh_hash_unique'),
    /** The refresh token before this one, and the salt with which it yields the current pair. */
    previousHash: text().unique('sessions_previous_hash_unique'),
    salt: text(),
    /** When the current pair was first used, which shows that the device did get it. */
    pairUsedAt: instant(),
    keepSignedIn: boolean().notNull(),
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

export interface ChallengeData {
  keepSignedIn?: boolean;
  /** For enrolment: the method, and an authenticator's encrypted secret. */
  method?: MfaMethod;
  secret?: string;
}

/** A step that someone has started and must prove, with a token that is good for that alone. */
export const challenges = pgTable(
  'challenges',
  {
    id: uuid().primaryKey(),
    purpose: text().$type<TokenPurpose>().notNull(),
    /** Null for a decoy, which behaves like any other and cannot be passed. */
    accountId: uuid().references(() => accounts.id, { onDelete: 'cascade' }),
    /** Set if it must end with the session that started it. */
    sessionId: uuid().references(() => sessions.id, { onDelete: 'cascade' }),
    tokenHash: text().notNull().unique('challenges_token_hash_unique'),
    /** A mailed link's token, which needs no code. */
    linkHash: text().unique('challenges_link_hash_unique'),
    codeHash: text(),
    codeExpiresAt: instant(),
    tries: smallint().notNull().default(0),
    channel: text().$type<Channel>(),
    recipient: text(),
    data: jsonb().$type<ChallengeData>().notNull(),
    expiresAt: instant().notNull(),
  },
  (table) => [
    index().on(table.accountId),
    index().on(table.sessionId),
    index().on(table.expiresAt),
  ],
);
export type Challenge = typeof challenges.$inferSelect;

/** The pages that signed-in people opened. */
export const accessLogs = pgTable(
  'access_logs',
  {
    id: uuid().primaryKey(),
    accountId: uuid()
      .notNull()
      .references(() => accounts.id, { onDelete: 'cascade' }),
    route: text().notNull(),
    comment: text().notNull(),
    address: text().notNull(),
    at: instant().notNull(),
  },
  (table) => [index().on(table.accountId, table.at)],
);
