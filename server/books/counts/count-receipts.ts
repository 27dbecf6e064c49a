import { and, eq, inArray, isNotNull, ne, notInArray, or } from 'drizzle-orm';
import { formatTitheMonths } from '#common/giving/tithe-months.ts';
import type { NotificationKind } from '#common/identity/api/profile.ts';
import { STATEMENTS_KEPT_DAYS } from '#common/members/roll.ts';
import { formatDay } from '#common/platform/days.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { nameIn, type Language, type Names } from '#common/platform/languages.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { sum } from '#common/platform/money/split.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { offeringTypes } from '#server/churches/core/tables/offering-types.ts';
import { messagePurposeOf } from '#server/giving/core/gift-messages.ts';
import { giftLines, gifts, type Gift } from '#server/giving/core/tables/gifts.ts';
import {
  confirmedWalletsOf,
  givingAddressFor,
  type GivingAddress,
} from '#server/giving/private-links/giving-address.ts';
import { makeReceiptLink } from '#server/giving/private-links/receipt-links.ts';
import { amountValues, notify } from '#server/identity/core/notify.ts';
import { accounts, type Account } from '#server/identity/core/tables/accounts.ts';
import { people, rollEntries, type RollEntry } from '#server/members/core/tables/people.ts';
import { composeAboutGift, contentFor, type Composed } from '#server/messaging/core/compose.ts';
import { wordingFor } from '#server/messaging/core/edited-wording.ts';
import { queueMessage, withdrawMessage } from '#server/messaging/core/queue-message.ts';
import { messages } from '#server/messaging/core/tables/messages.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { findRow } from '#server/platform/db/row-queries.ts';
import type { Translate } from '#server/platform/i18n/translate.ts';
import { publishChange, publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { countSettings, type Count } from '../core/tables/counts.ts';
import { findCount } from './count-store.ts';

/** All that one named giver gave in a count. */
export interface GiverTotal {
  /** As this church has written them down. */
  person: { name: string | null };
  entry: RollEntry | null;
  account: Account | undefined;
  /** Those that staff have confirmed as the member's, the one last used first. */
  wallets?: string[];
  first: Gift;
  gifts: { gift: Gift; names: Names; offeringTypeId: string }[];
  totalMinor: number;
}

function giverOf({ entryId, personId }: Gift): string {
  return entryId ?? personId;
}

/** In the order of the count's lines. A guest is named if their envelope bore a name or a number. */
export async function giverTotalsOf(db: Db, count: Count): Promise<GiverTotal[]> {
  const rows = await db
    .select({
      gift: gifts,
      names: offeringTypes.names,
      offeringTypeId: offeringTypes.id,
      person: people,
      entry: rollEntries,
      account: accounts,
    })
    .from(gifts)
    .innerJoin(giftLines, eq(giftLines.giftId, gifts.id))
    .innerJoin(offeringTypes, eq(offeringTypes.id, giftLines.offeringTypeId))
    .innerJoin(people, eq(people.id, gifts.personId))
    .leftJoin(rollEntries, eq(rollEntries.id, gifts.entryId))
    .leftJoin(
      accounts,
      and(eq(accounts.personId, rollEntries.personId), ne(accounts.status, 'closed')),
    )
    .where(
      and(
        eq(gifts.sheetId, count.id),
        or(isNotNull(gifts.entryId), isNotNull(people.name), isNotNull(gifts.memberNumber)),
      ),
    );
  const byGift = new Map(rows.map((row) => [row.gift.id, row]));
  const inOrder = count.giftIds.flatMap((id) => byGift.get(id) ?? []);
  return [...groupBy(inOrder, ({ gift }) => giverOf(gift)).values()].flatMap((own) => {
    const [first] = own;
    if (!first) return [];
    const totalMinor = sum(own.map(({ gift }) => gift.givingMinor));
    return {
      person: first.entry ?? first.person,
      entry: first.entry,
      account: first.account ?? undefined,
      first: first.gift,
      gifts: own,
      totalMinor,
    };
  });
}

async function giverTotalsWithWallets(tx: LocalContext, count: Count): Promise<GiverTotal[]> {
  const givings = await giverTotalsOf(tx.db, count);
  const entryIds = givings.flatMap(({ entry }) => entry?.id ?? []);
  const wallets = await confirmedWalletsOf(tx, entryIds);
  return givings.map((giving) => ({ ...giving, wallets: wallets.get(giverOf(giving.first)) }));
}

export async function sendsReceiptsBySms(db: Db, churchId: string): Promise<boolean> {
  const settings = await findRow(db, countSettings, countSettings.churchId, churchId);
  return settings?.receiptsBySms ?? false;
}

export function chooseReceiptsBySms(
  ctx: LocalContext,
  church: Church,
  receiptsBySms: boolean,
  caller: SignedInCaller,
): Promise<void> {
  const churchId = church.id;
  return inTransaction(ctx, async (tx) => {
    const before = await sendsReceiptsBySms(tx.db, churchId);
    if (before === receiptsBySms) return;
    await tx.db
      .insert(countSettings)
      .values({ churchId, receiptsBySms })
      .onConflictDoUpdate({ target: countSettings.churchId, set: { receiptsBySms } });
    await auditStaff(tx, caller, {
      action: 'count_receipts.changed',
      subjectId: churchId,
      churchId,
      before: { by_sms: before },
      after: { by_sms: receiptsBySms },
    });
    await publishToChurches(tx, [churchId]);
  });
}

function valuesOf(church: Church, count: Count, giving: GiverTotal): Record<string, string> {
  return {
    ...amountValues(giving.totalMinor, count.currency),
    church: church.name,
    date: formatDay(count.day),
    reference: giving.first.reference,
  };
}

async function notifyInApp(
  tx: LocalContext,
  kind: NotificationKind,
  giving: GiverTotal,
  values: Record<string, string>,
): Promise<void> {
  const { account, first, gifts: own } = giving;
  if (!account) return;
  await notify(tx, account.id, kind, {
    values,
    link: own.length > 1 ? '/home' : `/home?q=${first.reference}`,
  });
  await publishChange(tx, 'giving', account.id);
}

/** Sends by SMS if the church has chosen that and the giver has a phone, else by mail. */
async function notifyByMessage(
  tx: LocalContext,
  giving: GiverTotal,
  { purpose, bySms }: { purpose: string; bySms: boolean },
  compose: (t: Translate, language: Language, to: GivingAddress) => Composed | Promise<Composed>,
): Promise<void> {
  const { channels } = tx.config;
  const phone = channels.sms && bySms && givingAddressFor(giving, 'sms');
  const to = phone || (channels.mail && givingAddressFor(giving, 'email'));
  if (!to) return;
  const language = giving.account?.language ?? giving.first.language;
  const composed = await compose(await wordingFor(tx.db, language), language, to);
  const envelope = {
    purpose,
    recipient: to.recipient,
    addressee: { accountId: giving.account?.id, entryId: giving.first.entryId },
    audience: 'accounts' as const,
  };
  await queueMessage(tx, {
    ...envelope,
    ...contentFor(phone ? 'sms' : 'mail', composed, language),
  });
}

/** For a contact that nobody has confirmed. It holds no amount, and no reference, which would open the gift. */
function composeLink(t: Translate, church: Church, { person }: GiverTotal, url: string): Composed {
  const text = t('documents.receipt_waits', { church: church.name, name: person.name ?? '' });
  return {
    sms: `${text} ${url}`,
    mail: {
      subject: `${church.name}: ${t('documents.receipt')}`,
      heading: t('documents.receipt'),
      intro: `${text} ${t('documents.link_asks')}`,
      action: { label: t('documents.open_receipt'), url },
      footnote: t('documents.link_lasts', { days: String(STATEMENTS_KEPT_DAYS) }),
    },
  };
}

/** The reference of each giver's receipt for the count that this one corrects. */
async function voidReferencesOf(db: Db, { replacesId }: Count): Promise<Map<string, string>> {
  const replaced = replacesId === null ? undefined : await findCount(db, replacesId);
  const givings = replaced ? await giverTotalsOf(db, replaced) : [];
  return new Map(givings.map(({ first }) => [giverOf(first), first.reference]));
}

/** One receipt to each member, however many envelopes they gave. */
export async function sendCountReceipts(
  tx: LocalContext,
  church: Church,
  count: Count,
): Promise<void> {
  const bySms = await sendsReceiptsBySms(tx.db, church.id);
  const voidReferences = await voidReferencesOf(tx.db, count);
  for (const giving of await giverTotalsWithWallets(tx, count)) {
    const values = valuesOf(church, count, giving);
    await notifyInApp(tx, 'gift_received', giving, values);
    const purpose = messagePurposeOf('receipt', giving.first.id);
    await notifyByMessage(tx, giving, { purpose, bySms }, async (t, language, to) => {
      if (!to.confirmed)
        return composeLink(
          t,
          church,
          giving,
          await makeReceiptLink(tx, giving.first.id, to.recipient),
        );
      const { sms, mail } = composeAboutGift(t, 'receipt', { ...values, url: tx.config.publicUrl });
      const rows = giving.gifts.map(({ gift, names }): [string, string] => [
        [nameIn(names, language), formatTitheMonths(gift.titheMonths, language), gift.reference]
          .filter(Boolean)
          .join(' · '),
        formatMoney(gift.givingMinor, count.currency),
      ]);
      rows.push([t('messages.date'), formatDay(count.day)]);
      const reference = voidReferences.get(giverOf(giving.first));
      const replaces = reference && t('counts.receipt_replaces', { reference });
      return {
        sms: replaces ? `${sms}\n${replaces}` : sms,
        // The mail is the receipt: a counted gift has no page that a link could open.
        mail: {
          ...mail,
          intro: replaces ? `${mail.intro} ${replaces}` : mail.intro,
          action: undefined,
          rows,
        },
      };
    });
  }
}

/** Stops the receipts that have not gone, and says of the others that they are void. */
export async function recallCountReceipts(
  tx: LocalContext,
  church: Church,
  count: Count,
): Promise<void> {
  const bySms = await sendsReceiptsBySms(tx.db, church.id);
  for (const giving of await giverTotalsWithWallets(tx, count)) {
    const values = valuesOf(church, count, giving);
    await notifyInApp(tx, 'gift_reversed', giving, values);
    const receipts = giving.gifts.map(({ gift }) => messagePurposeOf('receipt', gift.id));
    for (const receipt of receipts) await withdrawMessage(tx, receipt);
    const gone = and(
      inArray(messages.purpose, receipts),
      notInArray(messages.status, ['withdrawn', 'failed']),
    );
    if ((await tx.db.$count(messages, gone)) === 0) continue;
    const purpose = `receipt-void:${giving.first.id}`;
    await notifyByMessage(tx, giving, { purpose, bySms }, (t, _language, to) => {
      const subject = t('counts.receipt_void_subject', values);
      const text = to.confirmed
        ? t('counts.receipt_void', values)
        : t('documents.receipt_void_for', { ...values, name: giving.person.name ?? '' });
      return { sms: text, mail: { subject, heading: subject, intro: text } };
    });
  }
}
