import { and, eq, gt, inArray } from 'drizzle-orm';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Caller } from '#server/platform/principal.ts';
import { askToConfirm } from '../auth/confirm-contact.ts';
import { sendCode } from '../auth/send-code.ts';
import { sendInvitation } from '../auth/send-invitation.ts';
import { auditAccount, isInvitee } from '../core/account-store.ts';
import { canSendBy, COLUMNS, contactBy, type Contact } from '../core/contact.ts';
import { invitations, type Account } from '../core/tables/accounts.ts';
import { challenges } from '../core/tables/sign-ins.ts';
import { changeAccount, type AccountChange } from './manage-users.ts';

function unconfirmedContact(tx: LocalContext, account: Account): Contact {
  const open = (['email', 'sms'] as const)
    .filter((channel) => !account[COLUMNS[channel].confirmed])
    .flatMap((channel) => contactBy(account, channel) ?? []);
  if (open.length === 0) throw new ApiError('already_confirmed');
  const byMailAlone = account.kind === 'admin' && isInvitee(account);
  const contact = open.find(
    ({ channel }) => canSendBy(tx.config, channel) && !(byMailAlone && channel === 'sms'),
  );
  if (!contact) throw new ApiError('channel_unavailable');
  return contact;
}

/** Sends each invitation of an account that has no password yet, to the contact that it has now. */
export async function inviteAgain(tx: LocalContext, account: Account): Promise<Contact> {
  const contact = unconfirmedContact(tx, account);
  const open = await tx.db.select().from(invitations).where(eq(invitations.accountId, account.id));
  if (open.length === 0) throw new ApiError('not_found');
  for (const invitation of open) await sendInvitation(tx, { ...invitation, ...contact });
  return contact;
}

/** A code works only with the token of the device that asked for it, so that token must live on. */
async function confirmAgain(tx: LocalContext, account: Account, caller: Caller): Promise<Contact> {
  const contact = unconfirmedContact(tx, account);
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
  return contact;
}

export function sendConfirmationAgain(ctx: LocalContext, changing: AccountChange): Promise<void> {
  const { caller } = changing;
  return changeAccount(ctx, changing, async (tx, account) => {
    if (account.status === 'deactivated') throw new ApiError('not_active');
    const invited = isInvitee(account);
    const contact = await (invited ? inviteAgain(tx, account) : confirmAgain(tx, account, caller));
    await auditAccount(tx, account, invited ? 'invitation_resent' : 'confirmation_resent', caller, {
      after: { channel: contact.channel },
    });
  });
}
