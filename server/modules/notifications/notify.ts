import type { NotificationKind } from '#common/api/profile.ts';
import type { LocalContext } from '../../context.ts';
import { announce } from '../../live/announce.ts';
import { sendAccountMessage, type SecurityNotice } from '../accounts/account-messages.ts';
import { confirmedContact } from '../accounts/contact.ts';
import type { Account } from '../accounts/tables.ts';
import { notifications } from './tables.ts';

export async function notify(
  tx: LocalContext,
  accountId: string,
  kind: NotificationKind,
  { values = {}, link }: { values?: Record<string, string>; link?: string } = {},
): Promise<void> {
  await tx.db
    .insert(notifications)
    .values({ id: tx.ids.uuid(), accountId, kind, values, link, createdAt: tx.clock.now() });
  await announce(tx, 'notifications', accountId);
}

/** Also by mail or SMS, since whoever made the change may not be the account's owner. */
export async function warnOwner(
  tx: LocalContext,
  account: Account,
  kind: SecurityNotice,
): Promise<void> {
  await notify(tx, account.id, kind, { link: '/auth/account' });
  const contact = confirmedContact(account, 'email') ?? confirmedContact(account, 'sms');
  if (contact)
    await sendAccountMessage(tx, contact, {
      kind,
      accountId: account.id,
      language: account.language,
    });
  await announce(tx, 'session', account.id);
}
