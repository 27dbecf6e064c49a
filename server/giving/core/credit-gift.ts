import { sql, type SQL } from 'drizzle-orm';
import { memberNumberKey, type CreditGround } from '#common/members/roll.ts';
import {
  findByMemberNumber,
  findLinkedEntry,
  findAndLockEntry,
} from '#server/members/core/find-entry.ts';
import { ensureGuest } from '#server/members/core/people.ts';
import {
  people,
  rollEntries,
  walletAnswers,
  type RollEntry,
  type WalletAnswer,
} from '#server/members/core/tables/people.ts';
import {
  isAnswerFor,
  lapsedBefore,
  namesSomeoneElse,
  renewAnswer,
} from '#server/members/core/wallet-owners.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { lookup } from '#server/platform/db/lookup.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import { uuidFor } from '#server/platform/ids.ts';
import { gifts, type Gift } from './tables/gifts.ts';

export type Credit = Pick<Gift, 'entryId' | 'mergedFromId' | 'creditedBy'>;

export const NO_CREDIT: Credit = { entryId: null, mergedFromId: null, creditedBy: null };

/** `byId` led to the entry: its own id, or that of a record which was merged into it. */
export function creditOf(
  { id }: RollEntry,
  byId: string | undefined,
  creditedBy: CreditGround,
): Credit {
  return { entryId: id, mergedFromId: byId === id ? null : (byId ?? null), creditedBy };
}

export async function creditTo(
  tx: Db,
  id: string | null | undefined,
  creditedBy: CreditGround,
): Promise<Credit> {
  const entry = id && (await findAndLockEntry(tx, id));
  return entry ? creditOf(entry, id, creditedBy) : NO_CREDIT;
}

/** Whose a gift is by its giver's own word: the member that their account is linked to, else the one whose number they typed. */
export async function creditAsGiven(
  tx: Db,
  { churchId, anonymous, memberNumber }: Pick<Gift, 'churchId' | 'anonymous' | 'memberNumber'>,
  accountPersonId: string | undefined,
): Promise<Credit> {
  if (anonymous) return NO_CREDIT;
  const linked = accountPersonId && (await findLinkedEntry(tx, churchId, accountPersonId));
  if (linked) return creditTo(tx, linked.byId, 'account');
  const found =
    memberNumber === null ? undefined : await findByMemberNumber(tx, churchId, memberNumber);
  return creditTo(tx, found?.byId, 'number');
}

const readAnswer = lookup(
  { giftId: 'uuid', wallet: 'text', since: 'timestamptz' },
  { answer: walletAnswers },
  ({
    giftId,
    wallet,
    since,
  }) => sql`from ${gifts} join ${walletAnswers} on ${isAnswerFor(gifts.churchId, wallet, since)}
    where ${gifts.id} = ${giftId}`,
);

/** What a gift's church has said of the wallet that pays it. */
export async function findAnswerAbout(
  tx: LocalContext,
  giftId: string,
  wallet: string | null,
): Promise<WalletAnswer | undefined> {
  return (await readAnswer(tx.db, { giftId, wallet, since: lapsedBefore(tx) }))[0]?.answer;
}

/** Credits a gift that is nobody's yet to the member whose wallet staff have said it is. */
export async function creditByWallet(
  tx: LocalContext,
  gift: Gift,
  wallet: string,
): Promise<Partial<Credit>> {
  const answer = await findAnswerAbout(tx, gift.id, wallet);
  if (!answer) return {};
  // The entry is held first, as a merge takes it before its wallets.
  const entry = answer.entryId && (await findAndLockEntry(tx.db, answer.entryId));
  if (!(await renewAnswer(tx, answer.id)) || !entry || gift.creditedBy !== null) return {};
  const { name = null } = (await findRow(tx.db, people, people.id, gift.personId)) ?? {};
  if (entry.status === 'deceased' || namesSomeoneElse(entry, { ...gift, name }, answer.names))
    return {};
  return creditTo(tx.db, answer.mergedFromId ?? answer.entryId, 'wallet');
}

const readCounted = lookup({ payerId: 'uuid', memberId: 'uuid', since: 'date' }, {}, (given) => {
  const gave = (id: SQL): SQL =>
    sql`exists (select from ledger_entries where person_id = ${id} and gift_day >= ${given.since})`;
  return sql`where ${gave(given.payerId)} and not ${gave(given.memberId)}`;
});

/**
 * Whom the ledger counts as a gift's giver. A guest's wallet stands for one giver, and goes on doing so
 * for the rest of the year in which staff find it to be a member's, or that year would count them twice.
 */
export async function giverToCount(
  { db, config, clock }: LocalContext,
  { entryId, personId, ownerId, giftDay, givenFor, churchId, memberNumber }: Gift,
  wallet: string | null,
): Promise<string> {
  const entry =
    entryId === null ? undefined : await findRow(db, rollEntries, rollEntries.id, entryId);
  if (givenFor !== null) {
    // Someone whom the roll does not have counts once, however often they are given for.
    const named = givenFor.memberId ?? memberNumberKey(memberNumber ?? '');
    const otherId = entry?.personId ?? uuidFor(config.appSecret, 'given for', churchId, named);
    if (!entry) await ensureGuest(db, otherId, clock.now());
    return otherId;
  }
  const memberId = entry?.personId ?? (ownerId === null ? undefined : personId);
  if (wallet === null || ownerId !== null) return memberId ?? personId;
  // Keyed, since the ledger cannot be erased and phone numbers are few enough to try.
  const payerId = uuidFor(config.appSecret, 'wallet', wallet);
  if (memberId === undefined) {
    await ensureGuest(db, payerId, clock.now());
    return payerId;
  }
  const since = `${giftDay.slice(0, 4)}-01-01`;
  return (await readCounted(db, { payerId, memberId, since })).length > 0 ? payerId : memberId;
}
