import { formatTitheMonths } from '#common/giving/tithe-months.ts';
import { formatDay } from '#common/platform/days.ts';
import { nameIn } from '#common/platform/languages.ts';
import { formatMoney, formatMoneyPlainly } from '#common/platform/money/format-money.ts';
import { amountValues, type Notice } from '#server/identity/core/notify.ts';
import { hasDied, type Addressee } from '#server/members/core/may-contact.ts';
import { composeAboutGift } from '#server/messaging/core/compose.ts';
import { wordingFor } from '#server/messaging/core/edited-wording.ts';
import { layOutMail, type MailParts } from '#server/messaging/core/mail-layout.ts';
import type { NewMessage } from '#server/messaging/core/queue-message.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { privateUrl } from '#server/platform/gift-links.ts';
import { translatorFor } from '#server/platform/i18n/translate.ts';
import { giftPath, type GiftWithLines } from './gift-store.ts';
import type { Gift } from './tables/gifts.ts';

type GiftMessageKind = 'receipt' | 'reminder';

interface Contact {
  channel: 'sms' | 'mail';
  recipient: string;
}

/** One message to a gift: by mail if the giver gave an address and did not dial, else by SMS. */
export function contactOf(
  { config }: LocalContext,
  { receiptEmail, receiptPhone, channel }: Pick<Gift, 'receiptEmail' | 'receiptPhone' | 'channel'>,
): Contact | null {
  const sms: Contact | null =
    receiptPhone && config.channels.sms ? { channel: 'sms', recipient: receiptPhone } : null;
  const byMail = receiptEmail && config.channels.mail && !(sms && channel === 'ussd');
  return byMail ? { channel: 'mail', recipient: receiptEmail } : sms;
}

export function messagePurposeOf(kind: GiftMessageKind, giftId: string): string {
  return `${kind}:${giftId}`;
}

/** A recurring gift is its member's. Any other that an account made may be in someone else's name. */
export function giverOf({ accountId, entryId, planId }: Gift): Addressee {
  return { accountId, entryId: accountId === null || planId !== null ? entryId : null };
}

/**
 * Whom to tell of a gift that is being made. A guest or a dialler who gives in the name of someone
 * who has died is somebody else, such as a widow with the same wallet, and is told.
 */
export async function payerOf(db: Db, gift: Gift): Promise<Addressee> {
  const giver = giverOf(gift);
  const signedIn = gift.accountId !== null && gift.channel !== 'ussd';
  if (signedIn || !(giver.accountId ?? giver.entryId)) return giver;
  return (await hasDied(db, giver)) ? {} : giver;
}

function mailRows({ gift, lines }: GiftWithLines): NonNullable<MailParts['rows']> {
  const { language, currency, givingMinor, coveredFeeMinor } = gift;
  const t = translatorFor(language);
  const amounts = lines.map((line): [string, number] => [
    nameIn(line.names, language),
    line.amountMinor,
  ]);
  if (coveredFeeMinor > 0) amounts.push([t('messages.covered_fee'), coveredFeeMinor]);
  amounts.push([t('messages.total'), givingMinor + coveredFeeMinor]);
  const months = formatTitheMonths(gift.titheMonths, language);
  const forMonths: [string, string][] = months ? [[t('documents.tithe_for'), months]] : [];
  return [
    ...amounts.map(([label, minor]): [string, string] => [label, formatMoney(minor, currency)]),
    ...forMonths,
    [t('messages.date'), formatDay(gift.giftDay)],
    [t('messages.reference'), gift.reference],
  ];
}

/** Anyone can cause one to any number, so the text is fixed: nothing a guest typed is in it. */
export async function composeGiftMessage(
  { db, config }: LocalContext,
  kind: GiftMessageKind,
  whole: GiftWithLines,
  { channel, recipient }: Contact,
): Promise<NewMessage> {
  const { gift, church } = whole;
  const { language, currency, reference } = gift;
  const envelope = {
    purpose: messagePurposeOf(kind, gift.id),
    recipient,
    addressee: await payerOf(db, gift),
  };
  const { sms, mail } = composeAboutGift(await wordingFor(db, language), kind, {
    ...amountValues(gift.givingMinor, currency),
    church: church.name,
    date: formatDay(gift.giftDay),
    reference,
    url: privateUrl(config, giftPath(reference)),
  });
  if (channel === 'sms') return { ...envelope, channel, text: sms };
  return { ...envelope, channel, ...layOutMail({ ...mail, language, rows: mailRows(whole) }) };
}

/** For a giver with no data, to whom a link is no use. */
export function composeUnpaidDial(
  { gift, church }: GiftWithLines,
  recipient: string,
  code: string,
): NewMessage {
  const text = translatorFor(gift.language)('ussd.unpaid_sms', {
    amount: formatMoneyPlainly(gift.givingMinor, gift.currency),
    church: church.name,
    code,
  });
  return {
    purpose: messagePurposeOf('reminder', gift.id),
    recipient,
    addressee: {},
    channel: 'sms',
    text,
  };
}

/** What a member's notifications say of a gift, and where they lead. */
export function giftNotice(
  { gift, church }: GiftWithLines,
  amountMinor: number = gift.givingMinor,
): Notice {
  const values = { ...amountValues(amountMinor, gift.currency), church: church.name };
  return { values, link: giftPath(gift.reference), entryId: giverOf(gift).entryId };
}
