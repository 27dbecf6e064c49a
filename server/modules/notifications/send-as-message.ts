import type { LocalContext } from '../../context.ts';
import { ownerUrl } from '../../gift-links.ts';
import { getAccount } from '../accounts/account-store.ts';
import { canSendBy, chosenContact } from '../accounts/contact.ts';
import { composeNotice } from '../messages/compose.ts';
import { wordingFor } from '../messages/edited-wording.ts';
import { layOutMail } from '../messages/mail-layout.ts';
import { queueMessage } from '../messages/queue-message.ts';
import type { NotificationRow } from './tables.ts';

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

  const url = ownerUrl(tx.config, link ?? '/notifications');
  const envelope = {
    purpose: noticePurpose(accountId, id),
    recipient: contact.recipient,
    addressee: { accountId, entryId },
    audience: 'accounts' as const,
  };
  const { sms, mail } = composeNotice(await wordingFor(tx.db, language), kind, values, url);
  await queueMessage(
    tx,
    contact.channel === 'sms'
      ? { ...envelope, channel: 'sms', text: sms }
      : { ...envelope, channel: 'mail', ...layOutMail({ ...mail, language }) },
  );
}
