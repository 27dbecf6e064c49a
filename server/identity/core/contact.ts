import { parseEmail } from '#common/platform/email.ts';
import { maskCodePhone, maskEmail } from '#common/platform/masks.ts';
import { addressFor } from '#server/members/core/may-contact.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Config } from '#server/platform/context.ts';
import { normalizePhone } from '#server/platform/read-contact.ts';
import type { Account } from './tables/accounts.ts';

export type Channel = 'email' | 'sms';

export interface Contact {
  channel: Channel;
  recipient: string;
}

export const COLUMNS = {
  email: { value: 'email', confirmed: 'emailConfirmed' },
  sms: { value: 'phone', confirmed: 'phoneConfirmed' },
} as const;

/** An email address or a phone number, however it was typed; null if it is neither. */
export function parseUsername(typed: string): Contact | null {
  const email = parseEmail(typed);
  if (email) return { channel: 'email', recipient: email };
  const phone = normalizePhone(typed);
  return phone ? { channel: 'sms', recipient: phone } : null;
}

export function contactBy(account: Account, channel: Channel): Contact | null {
  const recipient = account[COLUMNS[channel].value];
  return recipient === null ? null : { channel, recipient };
}

export function confirmedContact(account: Account, channel: Channel): Contact | null {
  return account[COLUMNS[channel].confirmed] ? contactBy(account, channel) : null;
}

/** Where receipts and reminders may go by a channel, if anywhere. */
export function chosenContact(account: Account, channel: Channel): Contact | null {
  const recipient = addressFor({ account }, channel);
  return recipient === null ? null : { channel, recipient };
}

export function canSendBy({ channels }: Config, channel: Channel): boolean {
  return channel === 'email' ? channels.mail : channels.sms;
}

export function assertChannelAvailable(config: Config, channel: Channel, field?: string): void {
  if (!canSendBy(config, channel)) throw new ApiError('channel_unavailable', { field });
}

export function maskContact({ channel, recipient }: Contact): string {
  return channel === 'email' ? maskEmail(recipient) : maskCodePhone(recipient);
}
