import { urnOf } from '#common/identity/access/codes.ts';
import type { AppContext } from '#server/app.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { makeKey } from '#server/identity/api-keys/api-keys.ts';
import { adoptContact } from '#server/identity/auth/confirm-contact.ts';
import { inviteToChurch } from '#server/identity/church-users/invite-church-user.ts';
import { getAccount, updateAccount } from '#server/identity/core/account-store.ts';
import { giveChurchRole } from '#server/identity/core/church-staff.ts';
import { dropInvitation } from '#server/identity/core/invitation-store.ts';
import { changeSchema } from '#server/identity/permissions/change-schema.ts';
import { saveRole } from '#server/identity/permissions/edit-roles.ts';
import { sendAdminInvitation } from '#server/identity/users/invite-admin.ts';
import { addRule } from '#server/identity/users/set-access.ts';
import { deleteAccountMessages } from '#server/messaging/core/remove-messages.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { callerFor } from './act-as.ts';

const ADMINS = [
  { name: 'Kwabena Ɔsɛe', email: 'finance@example.org', roles: ['finance'] },
  { name: 'Abigail Nyarko', email: 'auditor@example.org', roles: ['auditor'] },
];

/** More admins, a role of the installation's own, a special rule and an API key. Nothing is sent. */
export async function seedAccess(past: AppContext): Promise<void> {
  const ctx = {
    ...past,
    config: { ...past.config, channels: { sms: false, mail: true } },
  };
  const caller = await callerFor(ctx, 'admin');
  const { passwordHash } = await getAccount(ctx.db, caller.principal.user._id);
  const grace = await getChurch(ctx.db, 'GRACE');
  for (const invitee of ADMINS) {
    const { id } = await sendAdminInvitation(ctx, { ...invitee, language: 'en' }, caller);
    await deleteAccountMessages(ctx.db, [id]);
    await dropInvitation(ctx, id, null);
    await adoptContact(ctx, await updateAccount(ctx.db, id, { passwordHash }), {
      channel: 'email',
      recipient: invitee.email,
    });
    if (invitee.roles.includes('auditor'))
      await addRule(
        ctx,
        id,
        'allow',
        { resource: urnOf('Giver', grace.id), actions: ['CanView'] },
        caller,
      );
  }
  await changeSchema(ctx, caller, (change) =>
    saveRole(change, {
      name: 'Magazine editor',
      description: 'Writes news and stories.',
      grants: ['Content:CanView', 'Content:CanUpdate'],
    }),
  );
  await makeKey(
    ctx,
    {
      name: 'Grace Assembly’s books',
      scopes: ['transactions', 'settlements'],
      church_id: grace.id,
    },
    caller,
  );
}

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
