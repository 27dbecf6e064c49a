import { and, eq, gt, inArray } from 'drizzle-orm';
import { DAY_MS } from '#common/durations.ts';
import { ApiError } from '../../api-error.ts';
import type { LocalContext } from '../../context.ts';
import type { Caller } from '../../http/route.ts';
import { sendAccountMessage } from '../accounts/account-messages.ts';
import { auditAccount } from '../accounts/account-store.ts';
import { canSendBy, COLUMNS, contactBy, type Contact } from '../accounts/contact.ts';
import type { Account } from '../accounts/tables.ts';
import { askToConfirm } from '../auth/confirm-contact.ts';
import { sendCode } from '../auth/send-code.ts';
import { challenges } from '../auth/tables.ts';
import { throttle } from '../limits/budgets.ts';
import { readRights } from '../permissions/read-rights.ts';
import { renewInvitation } from './invite-admin.ts';
import { changeAccount, type Changing } from './manage-users.ts';

const INVITATIONS = { cap: 5, windowMs: DAY_MS };

function unconfirmedContacts(tx: LocalContext, account: Account): Contact[] {
  const open = (['email', 'sms'] as const)
    .filter((channel) => !account[COLUMNS[channel].confirmed])
    .flatMap((channel) => contactBy(account, channel) ?? []);
  if (open.length === 0) throw new ApiError('already_confirmed');
  const byMailAlone = account.kind === 'admin' && account.passwordHash === null;
  return open.filter(
    ({ channel }) => canSendBy(tx.config, channel) && !(byMailAlone && channel === 'sms'),
  );
}

async function inviteAgain(tx: LocalContext, account: Account, contact: Contact): Promise<void> {
  await throttle(tx, { key: `invited-again:${account.id}`, ...INVITATIONS });
  const { link, expiresAt } = await renewInvitation(tx, account, contact);
  const [role] = (await readRights(tx.db, account)).roles;
  await sendAccountMessage(tx, contact, {
    kind: account.kind === 'admin' ? 'invitation' : 'staff_invitation',
    accountId: account.id,
    language: account.language,
    church: role?.church?.name,
    link,
    secretUntil: expiresAt,
  });
}

/** A code works only with the token of the device that asked for it, so that token must live on. */
async function confirmAgain(
  tx: LocalContext,
  account: Account,
  contact: Contact,
  caller: Caller,
): Promise<void> {
  const [waiting] = await tx.db
    .select()
    .from(challenges)
    .where(
      and(
        eq(challenges.accountId, account.id),
        inArray(challenges.purpose, ['confirm_email', 'confirm_phone']),
        eq(challenges.recipient, contact.recipient),
        gt(challenges.expiresAt, tx.clock.now()),
      ),
    );
  if (waiting) await sendCode(tx, waiting, account.language, caller);
  else if (contact.channel === 'email') await askToConfirm(tx, account, contact, caller);
  else throw new ApiError('code_needs_sign_in');
}

export function sendConfirmationAgain(ctx: LocalContext, changing: Changing): Promise<void> {
  const { caller } = changing;
  return changeAccount(ctx, changing, async (tx, account) => {
    if (account.status === 'deactivated') throw new ApiError('not_active');
    const [contact] = unconfirmedContacts(tx, account);
    if (!contact) throw new ApiError('channel_unavailable');
    const invited = account.passwordHash === null;
    await (invited
      ? inviteAgain(tx, account, contact)
      : confirmAgain(tx, account, contact, caller));
    await auditAccount(tx, account, invited ? 'invitation_resent' : 'confirmation_resent', caller, {
      after: { channel: contact.channel },
    });
  });
}
