import type { NotificationKind } from '#common/identity/api/profile.ts';
import type { Language } from '#common/platform/languages.ts';
import type { Translate, WordingKey } from '#server/platform/i18n/translate.ts';
import { layOutMail, type MailContent, type MailParts } from './mail-layout.ts';

// How each family of messages is put together from its wording, for sending and for previews alike.

type Values = Record<string, string>;
type Before<Key, Ending extends string> = Key extends `messages.${infer Kind}${Ending}`
  ? Kind
  : never;
export type AccountMessageKind = Before<WordingKey, '_text'>;

export type MessageContent = { channel: 'sms'; text: string } | ({ channel: 'mail' } & MailContent);

export interface Composed {
  sms: string;
  mail: Omit<MailParts, 'language'>;
}

/** `values.plain_amount` stands for `amount` in an SMS, which cannot show a currency's symbol. */
function forSms(values: Values): Values {
  return { ...values, amount: values.plain_amount ?? '' };
}

export function composeAboutGift(
  t: Translate,
  kind: 'receipt' | 'reminder',
  values: Values & { url: string },
): Composed {
  return {
    sms: t(`messages.${kind}_sms`, forSms(values)),
    mail: {
      subject: t(`messages.${kind}_subject`, values),
      heading: t(`messages.${kind}_heading`, values),
      intro: t(`messages.${kind}_intro`, values),
      action: { label: t(`messages.${kind}_action`, values), url: values.url },
    },
  };
}

export function composeNotice(
  t: Translate,
  kind: NotificationKind,
  values: Values,
  url: string,
): Composed {
  // A request's subject may be private, and a phone or a mailbox is often shared.
  const ofSupport = kind === 'ticket_reply';
  const text = ofSupport ? 'messages.ticket_reply_text' : (`notices.${kind}` as const);
  const subject = ofSupport
    ? t('messages.ticket_reply_subject')
    : (values.event ?? t('messages.notice_subject', values));
  return {
    sms: `${t(text, forSms(values))} ${url}`,
    mail: {
      subject,
      heading: subject,
      intro: t(text, values),
      action: { label: t('messages.continue'), url },
    },
  };
}

/** Only an invitation's link goes by SMS. */
export function composeAboutAccount(
  t: Translate,
  kind: AccountMessageKind,
  {
    name,
    church,
    role = '',
    code,
    url,
  }: { name: string; church: string; role?: string; code?: string; url?: string },
): Composed {
  const values = { name, church, role, code: code ?? '' };
  const text = t(`messages.${kind}_text`, values);
  const subject = t(`messages.${kind}_subject`, values);
  const sms = code ? t('messages.code_sms', { ...values, text }) : `${name}: ${text}`;
  return {
    sms: kind === 'staff_invitation' ? `${sms} ${url}` : sms,
    mail: {
      subject,
      heading: subject,
      intro: text,
      code,
      action: url === undefined ? undefined : { label: t('messages.continue'), url },
      footnote: code && t('messages.code_footnote', values),
    },
  };
}

/** The form of a message that one channel carries. */
export function contentFor(
  channel: 'sms' | 'mail' | 'email',
  { sms, mail }: Composed,
  language: Language,
): MessageContent {
  return channel === 'sms'
    ? { channel, text: sms }
    : { channel: 'mail', ...layOutMail({ ...mail, language }) };
}
