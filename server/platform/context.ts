import type { Logger } from 'pino';
import type { Gateway, GatewayEndpoint } from '#server/providers/gateway.ts';
import type { MailSender, PushSender, SmsSender } from '#server/providers/senders.ts';
import { settableClock } from './clock.ts';
import type { Db } from './db/database.ts';
import type { Ids } from './ids.ts';

export interface Clock {
  now(): Date;
  /** For how long it is known to have run without being set. Left out by one that never is. */
  steadyMs?(): number;
}

export const systemClock: Clock = settableClock(Date.now, () => performance.now());

export interface Config {
  /** Without a trailing slash. */
  publicUrl: string;
  appSecret: string;
  demo: boolean;
  sandboxUrl: string | null;
  demoLogins: { role: string; username: string; password: string }[];
  trustedProxies: string[];
  /** How many API calls one process works on before it refuses more. */
  requestsAtOnce: number;
  gatewayCallsPerMinute: Record<GatewayEndpoint, number>;
  /** How often the gateway is asked for the payouts of a church that is waiting for one. */
  settlementPollMs: number;
  /** The hour, in UTC, of the nightly ledger check. */
  ledgerCheckHour: number;
  /** 0 keeps them for good. */
  daysKept: { logs: number; messages: number; notifications: number };
  guestEmailDomain: string;
  guestSmsPerDay: number;
  accountSmsPerDay: number;
  /** Where sign-in codes may go, in place of the countries that have a church. */
  signInCountries?: string[];
  reminderSmsPerDay: number;
  /** The part of the SMS provider's balance that bulk messages leave for codes and receipts. */
  smsReservePages: number;
  /** Which kinds of message the installation can send. */
  channels: { sms: boolean; mail: boolean };
  /** What givers dial, such as `*920*55#`, and the secret in the callback's address. */
  ussd: { code: string; secret: string } | null;
}

export interface Providers {
  gateway: Gateway;
  /** Null where the installation has none. */
  sms: SmsSender | null;
  mail: MailSender | null;
  push: PushSender;
}

/** All that a use case may touch without leaving the process. */
export interface LocalContext {
  db: Db;
  clock: Clock;
  ids: Ids;
  log: Logger;
  config: Config;
}

export interface Context extends LocalContext {
  providers: Providers;
}

/** Runs work in one transaction. Its context has no providers: no lock waits on a network. */
export function inTransaction<C extends LocalContext, Result>(
  ctx: C,
  work: (tx: Omit<C, 'providers'>) => Promise<Result>,
): Promise<Result> {
  return ctx.db.transaction((db) => work({ ...ctx, db }));
}
