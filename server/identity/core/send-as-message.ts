import { composeNotice, contentFor } from '#server/messaging/core/compose.ts';
import { wordingFor } from '#server/messaging/core/edited-wording.ts';
import { queueMessage } from '#server/messaging/core/queue-message.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { privateUrl } from '#server/platform/gift-links.ts';
import { getAccount } from './account-store.ts';
import { canSendBy, chosenContact } from './contact.ts';
import type { NotificationRow } from './tables/notifications.ts';

export function noticePurpose(accountId: string, notificationId: string): string {
  return `notice:${accountId}:${notificationId}`;
}

/** Sends a notification by the first of SMS and mail that its member has and allows. */
export async function sendAsMessage(
  tx: LocalContext,
  { id, accountId, entryId, kind, values, link }: NotificationRow,
): Promise<void> {
  const account = await getAccount(tx.db, accountId);
  const [contact] = (['sms', 'email'] as const)
    .filter((channel) => canSendBy(tx.config, channel))
    .flatMap((channel) => chosenContact(account, channel) ?? []);
  if (!contact || account.status !== 'active') return;

  const { language } = account;

  const url = privateUrl(tx.config, link ?? '/notifications');
  const envelope = {
    purpose: noticePurpose(accountId, id),
    recipient: contact.recipient,
    addressee: { accountId, entryId },
    audience: 'accounts' as const,
  };
  const composed = composeNotice(await wordingFor(tx.db, language), kind, values, url);
  await queueMessage(tx, { ...envelope, ...contentFor(contact.channel, composed, language) });
}
