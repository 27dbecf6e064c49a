import { SECURITY_NOTICES, type SecurityNotice } from '#common/identity/security-notices.ts';
import type { Language } from '#common/platform/languages.ts';
import { composeAboutAccount, contentFor } from '#server/messaging/core/compose.ts';
import { wordingFor } from '#server/messaging/core/edited-wording.ts';
import { queueMessage } from '#server/messaging/core/queue-message.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import { canSendBy, type Contact } from './contact.ts';

/** What staff must hear of even if they never open the app. */
export type StaffNotice =
  | 'church_approved'
  | 'church_declined'
  | 'payout_change_asked'
  | 'payout_changed'
  | 'wallet_changed'
  | 'return_reminder'
  | 'return_sent_back'
  | 'dispute_opened'
  | 'refund_in_doubt'
  | 'payments_recovered'
  | 'gateway_refusing'
  | 'ledger_broken';

export interface AccountMessage {
  kind:
    | StaffNotice
    | 'staff_invitation'
    | 'confirm'
    | 'reset'
    | 'sign_in'
    | 'second_step'
    | 'invitation'
    | 'already_registered'
    | 'reset_unconfirmed'
    | SecurityNotice;
  /** The account that it is about. A sign-in code is about none. */
  accountId: string | null;
  language: Language;
  code?: string;
  /** The name of an approved church, or of one that an admin has reviewed. */
  church?: string;
  /** The shipped name of a church's role. */
  role?: string;
  /** A path in the app. Only an invitation's goes by SMS. */
  link?: string;
  /** When the code or link runs out. */
  secretUntil?: Date;
}

/**
 * These go although a roll says that the account's owner has died. The first answer what someone has
 * just done with the account. The last guard a church's money, which marking a death must not unguard.
 */
const ALWAYS_SENT: AccountMessage['kind'][] = [
  'confirm',
  'reset',
  'sign_in',
  'second_step',
  'already_registered',
  'reset_unconfirmed',
  ...SECURITY_NOTICES,
  'payout_change_asked',
  'payout_changed',
  'wallet_changed',
];

/**
 * The text is fixed. Anyone can cause one, so nothing that a user typed is in it.
 * Gives the message's purpose, by which it can be followed, or null if it cannot be sent.
 */
export async function sendAccountMessage(
  tx: LocalContext,
  { channel, recipient }: Contact,
  { kind, accountId, language, code, church = '', role, link, secretUntil }: AccountMessage,
): Promise<string | null> {
  if (!canSendBy(tx.config, channel)) return null;

  const envelope = {
    purpose: `${kind}:${accountId ?? ''}:${tx.ids.uuid()}`,
    recipient,
    addressee: ALWAYS_SENT.includes(kind) ? {} : { accountId },
    audience: 'accounts' as const,
    secretUntil,
  };
  const composed = composeAboutAccount(await wordingFor(tx.db, language), kind, {
    name: (await readSetting(tx.db, 'branding')).name,
    church,
    role,
    code,
    url: link === undefined ? undefined : tx.config.publicUrl + link,
  });
  // By this last line, a browser fills the code in by itself, and on no other site (WebOTP).
  if (kind === 'sign_in') composed.sms += `\n\n@${new URL(tx.config.publicUrl).hostname} #${code}`;
  await queueMessage(tx, { ...envelope, ...contentFor(channel, composed, language) });
  return envelope.purpose;
}
