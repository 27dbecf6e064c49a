import type { ConfirmationSent } from '#common/identity/api/auth.ts';
import type { SignedIn } from '#common/identity/api/user.ts';
import { DONE } from '#common/platform/api/fields.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey } from '#server/platform/db/database.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { Caller } from '#server/platform/principal.ts';
import { digest } from '#server/platform/tokens.ts';
import { auditAccount, findOwner, updateAccount } from '../core/account-store.ts';
import {
  canSendBy,
  COLUMNS,
  confirmedContact,
  contactBy,
  type Channel,
  type Contact,
} from '../core/contact.ts';
import { notify, sendSecurityAlert } from '../core/notify.ts';
import { verifyPassword } from '../core/passwords.ts';
import type { Account } from '../core/tables/accounts.ts';
import type { ChallengeData } from '../core/tables/sign-ins.ts';
import {
  dropChallenge,
  dropChallenges,
  findChallenge,
  lockChallenge,
  startChallenge,
} from './challenges.ts';
import { sendCode } from './send-code.ts';
import { endLockedSessions, startSession } from './sessions.ts';
import { verifyChallenge, type Proof } from './verify-challenge.ts';

export const CONFIRM_PURPOSES = { email: 'confirm_email', sms: 'confirm_phone' } as const;

/** Sends a code to an address or number. Any earlier one by that channel dies. */
export async function askToConfirm(
  tx: LocalContext,
  account: Account,
  contact: Contact,
  caller: Caller,
  data: ChallengeData = {},
): Promise<ConfirmationSent> {
  const purpose = CONFIRM_PURPOSES[contact.channel];
  await dropChallenges(tx.db, account.id, [purpose]);
  const { challenge, token } = await startChallenge(tx, {
    ...contact,
    purpose,
    accountId: account.id,
    data,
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
  { wanted, data }: { wanted?: Channel; data?: ChallengeData } = {},
): Promise<ConfirmationSent> {
  const channels: Channel[] = wanted ? [wanted] : ['email', 'sms'];
  const given = channels.flatMap((channel) => contactBy(account, channel) ?? []);
  const contact = given.find(({ channel }) => canSendBy(tx.config, channel));
  if (contact) return askToConfirm(tx, account, contact, caller, data);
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
    const { challenge, account, byLink } = await lockChallenge(
      tx,
      bearer,
      Object.values(CONFIRM_PURPOSES),
    );
    const { channel, recipient } = challenge;
    // A link's holder must not get a token with which a code would sign them in.
    if (!account || !channel || !recipient || byLink) throw new ApiError('invalid_token');
    await dropChallenge(tx.db, challenge);
    return account.status === 'pending_confirmation'
      ? askToConfirmAccount(tx, account, caller, {
          wanted: wanted ?? channel,
          data: challenge.data,
        })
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

/** What shows that whoever opened a link is the one who asked for it. */
interface LinkOwnership {
  device_token?: string;
  password?: string;
}

/** Anyone can have a link sent to any address, so opening it must not be enough. */
async function refuseUnaskedLink(
  ctx: LocalContext,
  channel: Channel,
  bearer: string,
  { device_token: deviceToken, password }: LinkOwnership,
): Promise<void> {
  const { challenge, byLink } = await findChallenge(ctx, bearer, [CONFIRM_PURPOSES[channel]]);
  if (!byLink || (deviceToken !== undefined && digest(deviceToken) === challenge.tokenHash)) return;
  if (password === undefined || challenge.accountId === null)
    throw new ApiError('wrong_password', { field: 'password' });
  await verifyPassword(ctx, challenge.accountId, password);
}

export async function confirmContact(
  ctx: LocalContext,
  channel: Channel,
  proof: Proof,
  ownership: LinkOwnership = {},
): Promise<SignedIn | typeof DONE> {
  const { caller } = proof;
  await refuseUnaskedLink(ctx, channel, proof.bearer, ownership);
  return verifyChallenge(
    ctx,
    [CONFIRM_PURPOSES[channel]],
    proof,
    async (tx, { challenge, account }) => {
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
        return startSession(tx, confirmed, caller, challenge.data.keepSignedIn);
      }
      if (contactBy(account, channel)?.recipient !== challenge.recipient) {
        // Whatever was sent to the old one must stop working, and its owner must hear of the change.
        await dropChallenges(tx.db, account.id);
        await endLockedSessions(tx.db, account.id);
        const old = confirmedContact(account, channel);
        await sendSecurityAlert(
          tx,
          channel === 'sms' && old ? { ...account, emailConfirmed: false } : account,
          'contact_changed',
        );
      }
      await publishChange(tx, 'session', account.id);
      return DONE;
    },
  );
}
