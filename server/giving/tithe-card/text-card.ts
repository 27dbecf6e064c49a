import { and, eq, inArray, not, sql } from 'drizzle-orm';
import type { TitheCard } from '#common/giving/api/tithe-card.ts';
import { churchNamesOf } from '#common/giving/tithe-card.ts';
import { DAY_MS } from '#common/platform/durations.ts';
import { formatMonth } from '#common/platform/format-month.ts';
import type { Language } from '#common/platform/languages.ts';
import { formatAmount, formatMoneyPlainly } from '#common/platform/money/format-money.ts';
import { accounts, type Account } from '#server/identity/core/tables/accounts.ts';
import { personHasDied } from '#server/members/core/may-contact.ts';
import { rollEntries, walletAnswers, type RollEntry } from '#server/members/core/tables/people.ts';
import { isAnswerCurrent, lapsedBefore } from '#server/members/core/wallet-owners.ts';
import { queueMessage } from '#server/messaging/core/queue-message.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, onlyRow, type Db } from '#server/platform/db/database.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { consumeRateLimit } from '#server/platform/limits/budgets.ts';
import { readTitheCards } from '../core/read-tithe-cards.ts';
import { gifts } from '../core/tables/gifts.ts';

/** The church pays for each, and one costs two or three pages. */
const CARDS_PER_NUMBER = [
  { cap: 2, windowMs: DAY_MS },
  { cap: 6, windowMs: 30 * DAY_MS },
];

export interface Holder {
  entry: RollEntry;
  account: Account | null;
}

/**
 * The living members whose number a phone may be, at any church. An account's owner has said which
 * number is theirs, so the roll's no longer counts. A SIM proves none of them: ask a second fact.
 */
export async function findHoldersOfNumber(ctx: LocalContext, phone: string): Promise<Holder[]> {
  const candidates = sql`${rollEntries.id} in (
    select id from roll_entries where phone = ${phone}
    union select id from roll_entries where other_phone = ${phone}
    union select e.id from accounts a join roll_entries e using (person_id) where a.phone = ${phone} and a.phone_confirmed
    union select entry_id from ${walletAnswers} where phone = ${phone} and ${isAnswerCurrent(lapsedBefore(ctx))})`;
  const found = await ctx.db
    .select({ entry: rollEntries, account: accounts })
    .from(rollEntries)
    .leftJoin(
      accounts,
      and(eq(accounts.personId, rollEntries.personId), eq(accounts.status, 'active')),
    )
    .where(and(candidates, not(personHasDied(rollEntries.personId))))
    .orderBy(rollEntries.createdAt, rollEntries.id);
  return found.filter(({ account }) => !account?.phoneConfirmed || account.phone === phone);
}

/** What the churches credit to these entries, which is never an anonymous gift. */
export function cardsOfHolders(db: Db, holders: Holder[]): Promise<TitheCard[]> {
  return readTitheCards(db, inArray(gifts.entryId, idsOf(holders.map(({ entry }) => entry))));
}

function composeCard(card: TitheCard, name: string, language: Language): string {
  const t = translatorFor(language);
  const { currency, year } = card;
  return [
    `${churchNamesOf(card)}: ${t('documents.tithe_card', { year: String(year) })}`,
    name,
    ...card.months.map(({ month, amount_minor: amountMinor }) => {
      const amount = amountMinor > 0 ? formatAmount(amountMinor, currency) : '-';
      return `${formatMonth(month, language, 'short')} ${amount}`;
    }),
    `${t('messages.total')} ${formatMoneyPlainly(card.total_minor, currency)}`,
  ].join('\n');
}

/** Sends one member's cards of a year to the number that they proved. False if it has had too many. Call in a transaction. */
export async function textTitheCards(
  tx: LocalContext,
  holders: Holder[],
  cards: TitheCard[],
  { key, phone, language }: { key: string; phone: string; language: Language },
): Promise<boolean> {
  for (const limit of CARDS_PER_NUMBER) {
    const budget = { ...limit, key: `tithe-cards:${limit.windowMs}:${key}` };
    if (!(await consumeRateLimit(tx, budget)).allowed) return false;
  }
  const { entry, account } = onlyRow(holders.toReversed());
  await queueMessage(tx, {
    channel: 'sms',
    // Closing an account erases the messages that name it here.
    purpose: `tithe_card:${account?.id ?? entry.id}:${tx.ids.uuid()}`,
    recipient: phone,
    addressee: { accountId: account?.id, entryId: entry.id },
    audience: 'accounts',
    text: cards.map((card) => composeCard(card, entry.name, language)).join('\n\n'),
  });
  await recordAudit(tx, {
    action: 'roll_entry.tithe_card_sent',
    subjectId: entry.personId,
    churchId: entry.churchId,
    after: { year: onlyRow(cards).year, channel: 'ussd' },
  });
  return true;
}
