import { formatTitheMonths } from '#common/giving/tithe-months.ts';
import { normalizeMemberNumber } from '#common/members/roll.ts';
import { formatDay } from '#common/platform/days.ts';
import {
  formatAmount,
  formatMoney,
  formatMoneyPlainly,
} from '#common/platform/money/format-money.ts';
import { amountValues, type Notice } from '#server/identity/core/notify.ts';
import { hasDied, type Addressee } from '#server/members/core/may-contact.ts';
import { composeAboutGift } from '#server/messaging/core/compose.ts';
import { wordingFor } from '#server/messaging/core/edited-wording.ts';
import { layOutMail, type MailParts } from '#server/messaging/core/mail-layout.ts';
import type { NewMessage } from '#server/messaging/core/queue-message.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { privateUrl } from '#server/platform/gift-links.ts';
import { translatorFor, type Translate } from '#server/platform/i18n/translate.ts';
import { labelledLines } from './gift-labels.ts';
import { giftPath, type GiftWithLines } from './gift-store.ts';
import { withOthers } from './gift-views.ts';
import { givingMinorOf, partsOf } from './shared-payment.ts';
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
export function giverOf({ accountId, entryId, planId, givenFor }: Gift): Addressee {
  const isTheirs = givenFor === null && (accountId === null || planId !== null);
  return { accountId, entryId: isTheirs ? entryId : null };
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

/** Too short for a phone number or a link. */
const PLAIN_MEMBER_NUMBER = /^(?:[A-Z]{1,5}[/-]?)?\d{1,6}(?:\/\d{1,2})?$/u;

/** A message repeats nothing that was typed, but for a plain member number. A name is the roll's. */
function otherInMessage(t: Translate, { givenFor, creditedBy, memberNumber }: Gift): string {
  if (creditedBy === 'household' && givenFor?.name) return givenFor.name;
  const number = normalizeMemberNumber(memberNumber ?? '');
  return PLAIN_MEMBER_NUMBER.test(number)
    ? t('documents.member_numbered', { number })
    : t('documents.another_member');
}

/** What a receipt by SMS adds about a payment that covered other people. */
function coveredInSms(whole: GiftWithLines): string {
  const t = translatorFor(whole.gift.language);
  const people = partsOf(whole).map(({ gift }) => {
    const who = gift.givenFor ? otherInMessage(t, gift) : t('messages.you');
    return `${who} ${formatAmount(gift.givingMinor, gift.currency)}`;
  });
  return t('messages.covered_people', { people: people.join('; ') });
}

function mailRows(whole: GiftWithLines): NonNullable<MailParts['rows']> {
  const seen = withOthers(whole);
  const { gift } = seen;
  const { language, currency, givingMinor, coveredFeeMinor } = gift;
  const t = translatorFor(language);
  const amounts = labelledLines(seen, language, otherInMessage);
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
    ...amountValues(givingMinorOf(whole), currency),
    church: church.name,
    date: formatDay(gift.giftDay),
    reference,
    url: privateUrl(config, giftPath(reference)),
  });
  const covers = kind === 'receipt' && gift.sharedPaymentId !== null;
  if (channel === 'sms')
    return { ...envelope, channel, text: covers ? `${sms}\n${coveredInSms(whole)}` : sms };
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
  whole: GiftWithLines,
  amountMinor: number = givingMinorOf(whole),
): Notice {
  const { gift, church } = whole;
  const values = { ...amountValues(amountMinor, gift.currency), church: church.name };
  return { values, link: giftPath(gift.reference), entryId: giverOf(gift).entryId };
}
