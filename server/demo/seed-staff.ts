import { getChurch } from '#server/churches/core/find-church.ts';
import { adoptContact } from '#server/identity/auth/confirm-contact.ts';
import { inviteToChurch } from '#server/identity/church-users/invite-church-user.ts';
import { getAccount, updateAccount } from '#server/identity/core/account-store.ts';
import { giveChurchRole } from '#server/identity/core/church-staff.ts';
import { dropInvitation } from '#server/identity/core/invitation-store.ts';
import { deleteAccountMessages } from '#server/messaging/core/remove-messages.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { callerFor } from './act-as.ts';

const STAFF = [
  { name: 'Esther Amoako', email: 'treasurer@example.org', role: 'treasurer', accepts: true },
  { name: 'Joseph Tagoe', email: 'viewer@example.org', role: 'viewer', accepts: true },
  { name: 'Martha Ɔkɔe', email: 'invited@example.org', role: 'counter', accepts: false },
] as const;

/** More users for Grace, invited by its administrator. Nothing is sent. */
export async function seedStaff(past: LocalContext): Promise<void> {
  const ctx = {
    ...past,
    config: { ...past.config, channels: { sms: false, mail: true } },
  };
  const caller = await callerFor(ctx, 'grace');
  const church = await getChurch(ctx.db, 'GRACE');
  const { passwordHash } = await getAccount(ctx.db, caller.principal.user._id);
  for (const [index, { accepts, ...invited }] of STAFF.entries()) {
    const { _id: id } = await inviteToChurch(ctx, church, invited, caller);
    await deleteAccountMessages(ctx.db, [id]);
    if (!accepts) continue;
    await dropInvitation(ctx, id, church.id);
    await giveChurchRole(ctx, id, church.id, invited.role);
    const account = await updateAccount(ctx.db, id, { passwordHash });
    await adoptContact(ctx, account, { channel: 'email', recipient: invited.email });
    await adoptContact(ctx, account, { channel: 'sms', recipient: `+23324000${3100 + index}` });
  }
}
