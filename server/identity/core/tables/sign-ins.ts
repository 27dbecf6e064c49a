import { date, index, jsonb, pgTable, smallint, text, uuid } from 'drizzle-orm/pg-core';
import type { KeyScope } from '#common/identity/access/api-keys.ts';
import type { MfaMethod } from '#common/identity/api/user.ts';
import type { TokenPurpose } from '#common/platform/api/call.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { instant, requiredRef } from '#server/platform/db/columns.ts';
import type { Channel } from '../contact.ts';
import { accounts, invitations, sessions } from './accounts.ts';

export interface ChallengeData {
  keepSignedIn?: boolean;
  /** For a reset: nothing but a phone number has been proved. */
  bySmsAlone?: boolean;
  /** For enrolment: the method, and an authenticator's encrypted secret. */
  method?: MfaMethod;
  secret?: string;
  /** Recovery codes that were shown, and do not count until their owner has kept them. */
  recoveryCodeHashes?: string[];
}

/** A step that someone has started and must prove, with a token that is good for that alone. */
export const challenges = pgTable(
  'challenges',
  {
    id: uuid().primaryKey(),
    purpose: text().$type<TokenPurpose>().notNull(),
    /** Null for an invitation's link, for a sign-in code, and for a decoy, which behaves like any other and cannot be passed. */
    accountId: uuid().references(() => accounts.id, { onDelete: 'cascade' }),
    /** Set if it must end with the session that started it. */
    sessionId: uuid().references(() => sessions.id, { onDelete: 'cascade' }),
    invitationId: uuid().references(() => invitations.id, { onDelete: 'cascade' }),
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
    index().on(table.invitationId),
    index().on(table.expiresAt),
  ],
);
export type Challenge = typeof challenges.$inferSelect;

/** The pages that signed-in people opened. */
export const accessLogs = pgTable(
  'access_logs',
  {
    id: uuid().primaryKey(),
    accountId: requiredRef(() => accounts.id, { onDelete: 'cascade' }),
    route: text().notNull(),
    comment: text().notNull(),
    address: text().notNull(),
    at: instant().notNull(),
  },
  (table) => [
    index().on(table.accountId, table.at),
    index().on(table.address, table.at),
    index().on(table.at),
  ],
);

/** A read-only bearer for an outside tool. The token is stored only as a hash. */
export const apiKeys = pgTable('api_keys', {
  id: uuid().primaryKey(),
  name: text().notNull(),
  tokenHash: text().notNull().unique('api_keys_token_hash_unique'),
  endsWith: text().notNull(),
  scopes: text().array().$type<KeyScope[]>().notNull(),
  /** Null for all churches, so a key goes with its church and never outlives it. */
  churchId: uuid().references(() => churches.id, { onDelete: 'cascade' }),
  /** Its maker, beyond whose rights it never reaches. */
  accountId: requiredRef(() => accounts.id),
  createdAt: instant().notNull(),
  /** Its last day, in UTC. */
  expiresOn: date(),
  lastUsedAt: instant(),
  revokedAt: instant(),
});
