import { Dexie, type EntityTable } from 'dexie';
import type { GiftDetails, GiftRequest, GiftState, MethodInput } from '#common/api/giving.ts';
import type { Currency } from '#common/money/currencies.ts';
import type { Failure } from './exchange.ts';

/** The owner of what belongs to no account. Otherwise an owner is a user's id. */
export const GUEST = 'guest';

/** What the screens show of a gift: ours until the server has answered, then the server's. */
export type GiftSummary = Pick<GiftDetails, 'church' | 'lines' | 'covered_fee_minor'> & {
  total_minor: number;
  currency: Currency;
};

/** The part of a gift's request that never changes. */
export type GiftTerms = Omit<GiftRequest, 'method' | 'attempt' | 'giver_present' | 'tapped_at'>;

/** A gift that this device made or opened from a link. Times are by the device's clock, in ms. */
export interface OutboxGift {
  key: number;
  kind: 'gift';
  owner: string;
  /** Absent for a gift that was opened from a link. */
  terms?: GiftTerms;
  reference?: string;
  summary?: GiftSummary;
  attempt: number;
  method?: MethodInput;
  /** What the giver asked for that our API has not acknowledged yet. */
  wish?: 'pay' | 'cancel';
  /** Raised by every tap, so that an answer to an older request cannot undo one. */
  revision: number;
  createdAt: number;
  tappedAt: number;
  /** The server's last answer. */
  state?: GiftState;
  answeredAt?: number;
  /** Why the last request did not succeed, and how many in a row have not. */
  failure?: Failure;
  failures: number;
  /** When the sender is next due. Absent once there is nothing left to send or to learn. */
  dueAt?: number;
  /** When it was last written. A time before this means that the clock was put back. */
  changedAt?: number;
  /** The attempt whose failure the giver has been shown. */
  failureSeen?: number;
  /** The server asked for no request before this. */
  notBefore?: number;
  /** The attempt whose checkout page was opened without a second tap. */
  checkoutOpened?: number;
  /** Users who have said that this guest's gift is not theirs. */
  notOf?: string[];
  /** Replaced or removed by the giver. It is still seen through, but no longer listed. */
  hidden?: boolean;
}

export interface CachedQuery {
  owner: string;
  url: string;
  data: unknown;
  fetchedAt: number;
}

export const database = new Dexie('offertory', {
  chromeTransactionDurability: 'strict',
}) as Dexie & {
  outbox: EntityTable<OutboxGift, 'key'>;
  queries: Dexie.Table<CachedQuery, [string, string]>;
};

database.version(1).stores({
  outbox: '++key, owner, &terms.gift_id, reference, dueAt',
  queries: '[owner+url], owner',
});
