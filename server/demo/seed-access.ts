import { urnOf } from '#common/identity/access/codes.ts';
import type { AppContext } from '#server/app.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { makeKey } from '#server/identity/api-keys/api-keys.ts';
import { adoptContact } from '#server/identity/auth/confirm-contact.ts';
import { getAccount, updateAccount } from '#server/identity/core/account-store.ts';
import { dropInvitation } from '#server/identity/core/invitation-store.ts';
import { changeSchema } from '#server/identity/permissions/change-schema.ts';
import { saveRole } from '#server/identity/permissions/edit-roles.ts';
import { sendAdminInvitation } from '#server/identity/users/invite-admin.ts';
import { addRule } from '#server/identity/users/set-access.ts';
import { deleteAccountMessages } from '#server/messaging/core/remove-messages.ts';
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
