import { formatDay } from '#common/days.ts';
import { nameIn } from '#common/languages.ts';
import { formatMoney, formatMoneyPlainly } from '#common/money/format-money.ts';
import type { LocalContext } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import { ownerUrl } from '../../gift-links.ts';
import { composeAboutGift } from '../messages/compose.ts';
import { wordingFor } from '../messages/edited-wording.ts';
import { layOutMail, type MailParts } from '../messages/mail-layout.ts';
import type { NewMessage } from '../messages/queue-message.ts';
import { translatorFor } from '../messages/translate.ts';
import { amountValues, type Notice } from '../notifications/notify.ts';
import { hasDied, type Addressee } from '../people/may-contact.ts';
import { giftPath, type WholeGift } from './gift-store.ts';
import type { Gift } from './tables.ts';

export type GiftMessageKind = 'receipt' | 'reminder';

export interface Contact {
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

export function purposeOf(kind: GiftMessageKind, giftId: string): string {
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

function mailRows({ gift, lines }: WholeGift): NonNullable<MailParts['rows']> {
  const { language, currency, givingMinor, coveredFeeMinor } = gift;
  const t = translatorFor(language);
  const amounts = lines.map((line): [string, number] => [
    nameIn(line.names, language),
    line.amountMinor,
  ]);
  if (coveredFeeMinor > 0) amounts.push([t('messages.covered_fee'), coveredFeeMinor]);
  amounts.push([t('messages.total'), givingMinor + coveredFeeMinor]);
  return [
    ...amounts.map(([label, minor]): [string, string] => [label, formatMoney(minor, currency)]),
    [t('messages.date'), formatDay(gift.giftDay)],
    [t('messages.reference'), gift.reference],
  ];
}

/** Anyone can cause one to any number, so the text is fixed: nothing a guest typed is in it. */
export async function composeGiftMessage(
  { db, config }: LocalContext,
  kind: GiftMessageKind,
  whole: WholeGift,
  { channel, recipient }: Contact,
): Promise<NewMessage> {
  const { gift, church } = whole;
  const { language, currency, reference } = gift;
  const envelope = {
    purpose: purposeOf(kind, gift.id),
    recipient,
    addressee: await payerOf(db, gift),
  };
  const { sms, mail } = composeAboutGift(await wordingFor(db, language), kind, {
    ...amountValues(gift.givingMinor, currency),
    church: church.name,
    date: formatDay(gift.giftDay),
    reference,
    url: ownerUrl(config, giftPath(reference)),
  });
  if (channel === 'sms') return { ...envelope, channel, text: sms };
  return { ...envelope, channel, ...layOutMail({ ...mail, language, rows: mailRows(whole) }) };
}

/** For a giver with no data, to whom a link is no use. */
export function composeUnpaidDial(
  { gift, church }: WholeGift,
  recipient: string,
  code: string,
): NewMessage {
  const text = translatorFor(gift.language)('ussd.unpaid_sms', {
    amount: formatMoneyPlainly(gift.givingMinor, gift.currency),
    church: church.name,
    code,
  });
  return {
    purpose: purposeOf('reminder', gift.id),
    recipient,
    addressee: {},
    channel: 'sms',
    text,
  };
}

/** What a member's notifications say of a gift, and where they lead. */
export function noticeAbout(
  { gift, church }: WholeGift,
  amountMinor: number = gift.givingMinor,
): Notice {
  const values = { ...amountValues(amountMinor, gift.currency), church: church.name };
  return { values, link: giftPath(gift.reference), entryId: giverOf(gift).entryId };
}
