import type { ConfirmationSent } from '#common/api/auth.ts';
import { DONE } from '#common/api/fields.ts';
import type { SignedIn } from '#common/api/user.ts';
import { ApiError } from '../../api-error.ts';
import { inTransaction, type LocalContext } from '../../context.ts';
import { lockKey } from '../../db/database.ts';
import type { Caller } from '../../http/route.ts';
import { announce } from '../../live/announce.ts';
import { auditAccount, findOwner, updateAccount } from '../accounts/account-store.ts';
import {
  canSendBy,
  COLUMNS,
  confirmedContact,
  contactBy,
  type Channel,
  type Contact,
} from '../accounts/contact.ts';
import type { Account } from '../accounts/tables.ts';
import { notify, warnOwner } from '../notifications/notify.ts';
import { dropChallenge, dropChallenges, lockChallenge, startChallenge } from './challenges.ts';
import { proveChallenge, type Proof } from './prove-challenge.ts';
import { sendCode } from './send-code.ts';
import { startSession } from './sessions.ts';

const PURPOSES = { email: 'confirm_email', sms: 'confirm_phone' } as const;

/** Sends a code to an address or number. Any earlier one by that channel dies. */
export async function askToConfirm(
  tx: LocalContext,
  account: Account,
  contact: Contact,
  caller: Caller,
): Promise<ConfirmationSent> {
  const purpose = PURPOSES[contact.channel];
  await dropChallenges(tx.db, account.id, [purpose]);
  const { challenge, token } = await startChallenge(tx, {
    ...contact,
    purpose,
    accountId: account.id,
  });
  const sent_to = await sendCode(tx, challenge, account.language, caller);
  return contact.channel === 'email'
    ? { confirm_account_token: token, sent_to }
    : { confirm_phone_token: token, sent_to };
}

/** A new account confirms its email if it gave one, since mail costs nothing, and else its phone. */
export function askToConfirmAccount(
  tx: LocalContext,
  account: Account,
  caller: Caller,
  wanted?: Channel,
): Promise<ConfirmationSent> {
  const channels: Channel[] = wanted ? [wanted] : ['email', 'sms'];
  const given = channels.flatMap((channel) => contactBy(account, channel) ?? []);
  const contact = given.find(({ channel }) => canSendBy(tx.config, channel));
  if (contact) return askToConfirm(tx, account, contact, caller);
  const field = (given[0]?.channel ?? wanted) === 'email' ? 'email' : 'phone';
  throw new ApiError(given.length > 0 ? 'channel_unavailable' : 'contact_required', { field });
}

export function resendConfirmation(
  ctx: LocalContext,
  bearer: string,
  wanted: Channel | undefined,
  caller: Caller,
): Promise<ConfirmationSent> {
  return inTransaction(ctx, async (tx) => {
    const { challenge, account, byLink } = await lockChallenge(tx, bearer, Object.values(PURPOSES));
    const { channel, recipient } = challenge;
    // A link's holder must not get a token with which a code would sign them in.
    if (!account || !channel || !recipient || byLink) throw new ApiError('invalid_token');
    await dropChallenge(tx.db, challenge);
    return account.status === 'pending_confirmation'
      ? askToConfirmAccount(tx, account, caller, wanted ?? channel)
      : askToConfirm(tx, account, { channel, recipient }, caller);
  });
}

/** Makes an address or number an account's own, now that it has been proved. */
export async function adoptContact(
  tx: LocalContext,
  account: Account,
  contact: Contact,
): Promise<Account> {
  const { value, confirmed } = COLUMNS[contact.channel];
  await lockKey(tx.db, `contact:${contact.recipient}`);
  const owner = await findOwner(tx.db, contact);
  if (owner && owner.id !== account.id) throw new ApiError('contact_taken', { field: value });
  const status = account.status === 'pending_confirmation' ? 'active' : account.status;
  return updateAccount(tx.db, account.id, {
    [value]: contact.recipient,
    [confirmed]: true,
    status,
  });
}

export function confirmContact(
  ctx: LocalContext,
  channel: Channel,
  proof: Proof,
): Promise<SignedIn | typeof DONE> {
  const { caller } = proof;
  return proveChallenge(
    ctx,
    [PURPOSES[channel]],
    proof,
    async (tx, { challenge, account, byLink }) => {
      const confirmed = await adoptContact(tx, account, {
        channel,
        recipient: challenge.recipient ?? '',
      });
      await auditAccount(tx, account, `${COLUMNS[channel].value}_confirmed`, caller, {
        before: { status: account.status },
        after: { status: confirmed.status },
      });
      if (account.status === 'pending_confirmation') {
        await notify(tx, account.id, 'welcome');
        // The code came with the token of the device that knows the password. A link may open anywhere.
        return byLink ? DONE : startSession(tx, confirmed, caller);
      }
      if (contactBy(account, channel)?.recipient !== challenge.recipient) {
        // Whatever was sent to the old one must stop working, and its owner must hear of the change.
        await dropChallenges(tx.db, account.id);
        const old = confirmedContact(account, channel);
        await warnOwner(
          tx,
          channel === 'sms' && old ? { ...account, emailConfirmed: false } : account,
          'contact_changed',
        );
      }
      await announce(tx, 'session', account.id);
      return DONE;
    },
  );
}
