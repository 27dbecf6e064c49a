import { eq } from 'drizzle-orm';
import { abilityFrom } from '#common/identity/access/ability.ts';
import type { AccountChanges } from '#common/identity/api/admin-users.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { renamePerson } from '#server/members/core/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import type { UploadedFile } from '#server/platform/http/route.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import { readEmail, readPhone } from '#server/platform/read-contact.ts';
import { cleanUpload } from '#server/platform/uploads/clean-upload.ts';
import { deleteUpload, storeUpload } from '#server/platform/uploads/upload-store.ts';
import { auditAccount, isInvitee, updateAccount } from '../core/account-store.ts';
import { invitations, type Account, type NewContacts } from '../core/tables/accounts.ts';
import { assertSchemaVersion } from '../permissions/change-schema.ts';
import { changeContacts } from './change-contacts.ts';
import { loadAccounts } from './list-accounts.ts';
import { changeAccount, type AccountChange } from './manage-users.ts';
import { rewriteRights } from './set-access.ts';

/** The addresses that differ from the account's. */
function newContacts(account: Account, { email, phone }: AccountChanges): NewContacts {
  const wanted = {
    email: email === undefined ? account.email : email === '' ? null : readEmail(email, 'email'),
    sms: phone === undefined ? account.phone : phone === '' ? null : readPhone(phone, 'phone'),
  };
  if (wanted.email === null && (wanted.sms === null || account.kind === 'admin'))
    throw new ApiError('contact_required', { field: 'email' });
  return {
    ...(wanted.email !== account.email && { email: wanted.email }),
    ...(wanted.sms !== account.phone && { sms: wanted.sms }),
  };
}

export async function editAccount(
  ctx: LocalContext,
  changing: AccountChange,
  form: AccountChanges,
  photo?: UploadedFile,
): Promise<void> {
  const { id, caller } = changing;
  const avatar = photo && (await cleanUpload(photo, 'avatar'));
  return changeAccount(ctx, changing, async (tx, account, actor) => {
    // The answer shows the account, so even an empty change is a way to read it.
    if (!abilityFrom(actor.rules).can(changing.grant.replace('CanUpdate', 'CanView'), { _id: id }))
      throw new ApiError('beyond_own_rights');
    const shown = onlyRow(await loadAccounts(tx, [id]));
    assertSchemaVersion(shown, form.version);
    const { name = shown.name, language = account.language, roles, church_id: churchId } = form;
    const church = churchId ? await getChurch(tx.db, churchId) : undefined;
    const contacts = newContacts(account, form);

    if (isInvitee(account) && (name !== shown.name || language !== account.language))
      await tx.db.update(invitations).set({ name, language }).where(eq(invitations.accountId, id));
    if (Object.keys(contacts).length > 0)
      await changeContacts(tx, account, contacts, actor, caller);
    if (roles)
      await rewriteRights(tx, account, actor, caller, (held) => ({
        ...held,
        roles: roles.map((key) => ({ key })),
      }));
    if (avatar) await deleteUpload(tx.db, account.avatarId);
    await renamePerson(tx.db, account.personId, name);
    const saved = await updateAccount(tx.db, id, {
      language,
      churchId: churchId === '' ? null : church?.id,
      avatarId: avatar && (await storeUpload(tx, avatar)),
    });

    // The trail cannot be erased, so it says that a name changed, and not what to.
    const before = { language: account.language, church_id: account.churchId };
    const after = {
      language,
      church_id: saved.churchId,
      ...(name !== shown.name && { name_changed: true }),
      ...(avatar && { avatar_changed: true }),
    };
    if (versionOf(before) !== versionOf(after))
      await auditAccount(tx, account, 'profile_changed', caller, { before, after });
  });
}
