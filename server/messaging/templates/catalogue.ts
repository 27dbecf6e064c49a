import type { NotificationKind } from '#common/identity/api/profile.ts';
import type { TemplateKey } from '#common/messaging/api/templates.ts';
import type { BlankRules, WordingPart } from '#common/messaging/wording.ts';
import { formatDay } from '#common/platform/days.ts';
import { bookingPath } from '#server/events/bookings/booking-store.ts';
import { giftPath } from '#server/giving/core/gift-store.ts';
import { amountValues } from '#server/identity/core/notify.ts';
import { privateUrl } from '#server/platform/gift-links.ts';
import type { Translate, WordingKey } from '#server/platform/i18n/translate.ts';
import {
  composeAboutAccount,
  composeAboutGift,
  composeNotice,
  type AccountMessageKind,
  type Composed,
} from '../core/compose.ts';
import type { MailParts } from '../core/mail-layout.ts';

interface Part extends BlankRules {
  name: WordingPart;
  key: WordingKey;
}

/** What a preview fills the blanks with. */
interface Sample {
  /** The installation's. */
  name: string;
  publicUrl: string;
  day: string;
}

interface Entry {
  parts: Part[];
  compose(t: Translate, sample: Sample): { sms: string | null; mail: Composed['mail'] };
}

const CHURCH = 'Grace Assembly';
const EVENT = 'Easter Convention';
const BOOKING = '5d3c1f0e-7a42-4b8e-9c61-2f9a8e4d7b10';
const REFERENCE = '7K3M9Q2XW5B8N4T6R1ZC';

function part(name: WordingPart, key: WordingKey, blanks: string[], required: string[] = []): Part {
  return { name, key, blanks, required };
}

function giftValues({ publicUrl, day }: Sample): Record<string, string> & { url: string } {
  return {
    ...amountValues(15_000, 'GHS'),
    church: CHURCH,
    date: formatDay(day),
    reference: REFERENCE,
    url: privateUrl({ publicUrl, appSecret: 'sample' }, giftPath(REFERENCE)),
  };
}

function aboutGift(kind: 'receipt' | 'reminder', neededInSms: string[]): Entry {
  const blanks = ['amount', 'church', 'date', 'reference'];
  return {
    parts: [
      part('sms', `messages.${kind}_sms`, [...blanks, 'url'], neededInSms),
      part('subject', `messages.${kind}_subject`, blanks),
      part('heading', `messages.${kind}_heading`, blanks),
      part('text', `messages.${kind}_intro`, blanks),
      part('action', `messages.${kind}_action`, []),
    ],
    compose(t, sample) {
      const values = giftValues(sample);
      const { sms, mail } = composeAboutGift(t, kind, values);
      const rows: MailParts['rows'] = [
        [t('messages.total'), values.amount ?? ''],
        [t('messages.date'), values.date ?? ''],
        [t('messages.reference'), REFERENCE],
      ];
      return { sms, mail: { ...mail, rows } };
    },
  };
}

/** A member must be told how much is to be charged, and when if it has a date. */
function notice(kind: NotificationKind, ...more: string[]): Entry {
  return {
    parts: [part('text', `notices.${kind}`, ['amount', 'church', ...more], ['amount', ...more])],
    compose: (t, sample) => composeNotice(t, kind, giftValues(sample), giftValues(sample).url),
  };
}

function aboutEvent(kind: NotificationKind, ...required: string[]): Entry {
  return {
    parts: [
      part(
        'text',
        `notices.${kind}`,
        [
          'event',
          'place',
          'date',
          'amount',
          'reference',
          ...(kind.startsWith('event_cancelled') ? ['reason'] : []),
        ],
        ['event', ...required],
      ),
    ],
    compose: (t, sample) =>
      composeNotice(
        t,
        kind,
        { ...giftValues(sample), event: EVENT, place: 'Accra', reason: 'The hall is flooded' },
        sample.publicUrl + bookingPath(BOOKING),
      ),
  };
}

interface Carries {
  code?: true;
  link?: true;
  church?: true;
  role?: true;
  mailOnly?: true;
}

function aboutAccount(
  kind: AccountMessageKind,
  { code, link, church, role, mailOnly }: Carries = {},
): Entry {
  const blanks = ['name', ...(church ? ['church'] : []), ...(role ? ['role'] : [])];
  return {
    parts: [
      part('subject', `messages.${kind}_subject`, blanks),
      part('text', `messages.${kind}_text`, blanks),
    ],
    compose(t, { name, publicUrl }) {
      const { sms, mail } = composeAboutAccount(t, kind, {
        name,
        church: CHURCH,
        role: t('church.role.treasurer'),
        code: code && '123456',
        url: link && `${publicUrl}/auth/reset-password?token=${'x'.repeat(32)}`,
      });
      return { sms: mailOnly ? null : sms, mail };
    },
  };
}

/** Every message whose wording can be edited. A text belongs to one of them alone. */
export const CATALOGUE: Record<TemplateKey, Entry> = {
  receipt: aboutGift('receipt', ['amount', 'reference']),
  reminder: aboutGift('reminder', ['amount', 'url']),
  gift_waiting: notice('gift_waiting'),
  gift_failed: notice('gift_failed'),
  gift_refunded: notice('gift_refunded'),
  payment_returned: notice('payment_returned'),
  card_challenge: notice('card_challenge'),
  plan_upcoming: notice('plan_upcoming', 'date'),
  plan_due: notice('plan_due'),
  plan_declined: notice('plan_declined', 'date'),
  plan_paused: notice('plan_paused'),
  plan_paused_by_staff: notice('plan_paused_by_staff'),
  booking_confirmed: aboutEvent('booking_confirmed'),
  booking_unplaced: aboutEvent('booking_unplaced'),
  booking_cancelled: aboutEvent('booking_cancelled', 'amount'),
  event_changed: aboutEvent('event_changed', 'date', 'place'),
  event_cancelled: aboutEvent('event_cancelled', 'amount'),
  booking_cancelled_plainly: aboutEvent('booking_cancelled_plainly'),
  event_cancelled_plainly: aboutEvent('event_cancelled_plainly'),
  notice_mail: {
    parts: [
      part('subject', 'messages.notice_subject', ['church']),
      part('action', 'messages.continue', []),
    ],
    compose: (t, sample) => ({ ...notice('plan_due').compose(t, sample), sms: null }),
  },
  ticket_reply: {
    parts: [
      part('subject', 'messages.ticket_reply_subject', []),
      part('text', 'messages.ticket_reply_text', []),
    ],
    compose: (t, { publicUrl }) =>
      composeNotice(t, 'ticket_reply', {}, `${publicUrl}/support/${BOOKING}`),
  },
  code: {
    ...aboutAccount('second_step', { code: true }),
    parts: [
      part('sms', 'messages.code_sms', ['code', 'text', 'name'], ['code', 'text']),
      part('footnote', 'messages.code_footnote', []),
    ],
  },
  confirm: aboutAccount('confirm', { code: true, link: true }),
  reset: aboutAccount('reset', { code: true, link: true }),
  sign_in: aboutAccount('sign_in', { code: true }),
  second_step: aboutAccount('second_step', { code: true }),
  already_registered: aboutAccount('already_registered'),
  reset_unconfirmed: aboutAccount('reset_unconfirmed'),
  password_changed: aboutAccount('password_changed'),
  contact_changed: aboutAccount('contact_changed'),
  contact_change_asked: aboutAccount('contact_change_asked'),
  number_released: aboutAccount('number_released'),
  mfa_on: aboutAccount('mfa_on'),
  mfa_off: aboutAccount('mfa_off'),
  recovery_code_used: aboutAccount('recovery_code_used'),
  invitation: aboutAccount('invitation', { link: true, mailOnly: true }),
  staff_invitation: aboutAccount('staff_invitation', { link: true, church: true, role: true }),
  church_approved: aboutAccount('church_approved', { link: true, church: true }),
  church_declined: aboutAccount('church_declined', { link: true }),
  payout_change_asked: aboutAccount('payout_change_asked', { link: true, church: true }),
  payout_changed: aboutAccount('payout_changed', { link: true, church: true }),
  wallet_changed: aboutAccount('wallet_changed', { link: true, church: true }),
  dispute_opened: aboutAccount('dispute_opened', { link: true, church: true }),
  refund_in_doubt: aboutAccount('refund_in_doubt', { link: true, church: true }),
  payments_recovered: aboutAccount('payments_recovered', { link: true }),
  gateway_refusing: aboutAccount('gateway_refusing', { link: true }),
  ledger_broken: aboutAccount('ledger_broken', { link: true }),
  return_reminder: aboutAccount('return_reminder', { link: true, church: true }),
  return_sent_back: aboutAccount('return_sent_back', { link: true, church: true }),
};
