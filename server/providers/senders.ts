import type { PushPayload } from '#common/messaging/push.ts';

/** Neither channel has an idempotency key, so a message is resent only if it surely did not go. */
export type Delivery =
  | { kind: 'sent'; providerId: string }
  /** It did not go, and may later. With `mayBeRecipient`, the reply fits this number as well as our account. */
  | { kind: 'not_sent'; cause: string; mayBeRecipient?: boolean }
  /** It did not go, and never will to this recipient. */
  | { kind: 'rejected'; cause: string }
  /** It may have gone. */
  | { kind: 'unconfirmed'; cause: string };

/** `unapproved` is an SMS that the provider took, and holds because of its sender id. */
export type SmsReport = 'delivered' | 'undelivered' | 'unapproved';

export const REPORT_PROBLEMS = {
  undelivered: 'The network did not deliver it',
  unapproved: 'The provider holds it, since it has not approved SMS_SENDER',
};

export interface SmsSender {
  send(phone: string, text: string): Promise<Delivery>;
  /** By the provider's id. One that is still on its way has none, and with no answer there are none. */
  reports(providerIds: string[]): Promise<Map<string, SmsReport>>;
  /** The pages that are left to send, or null if the provider does not say. */
  balance(): Promise<number | null>;
}

interface Mail {
  to: string;
  senderName: string;
  subject: string;
  text: string;
  html: string;
}

export interface MailSender {
  send(mail: Mail): Promise<Delivery>;
}

export interface PushTarget {
  endpoint: string;
  keys: { p256dh: string; auth: string };
}

export interface PushSender {
  /** What a browser subscribes with. */
  publicKey: string;
  /** Whether we will post to it. The address comes from a user, so it cannot be just any. */
  accepts(target: PushTarget): boolean;
  /** `rejected` means that the subscription is gone for good. */
  send(target: PushTarget, payload: PushPayload): Promise<Delivery>;
}
