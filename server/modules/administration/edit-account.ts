import { eq } from 'drizzle-orm';
import { abilityFrom } from '#common/access/ability.ts';
import type { AccountChanges } from '#common/api/admin-users.ts';
import { ApiError } from '../../api-error.ts';
import type { LocalContext } from '../../context.ts';
import { onlyRow } from '../../db/database.ts';
import type { SignedInCaller, UploadedFile } from '../../http/route.ts';
import { versionOf } from '../../lists/versions.ts';
import { sendAccountMessage } from '../accounts/account-messages.ts';
import { auditAccount, findOwner, updateAccount } from '../accounts/account-store.ts';
import { COLUMNS, confirmedContact, type Channel } from '../accounts/contact.ts';
import type { Account } from '../accounts/tables.ts';
import { dropChallenges } from '../auth/challenges.ts';
import { adoptContact } from '../auth/confirm-contact.ts';
import { endSessions } from '../auth/sessions.ts';
import { getChurch } from '../churches/find-church.ts';
import { warnOwner } from '../notifications/notify.ts';
import { readEmail, readPhone } from '../people/read-contact.ts';
import { people } from '../people/tables.ts';
import { refuseOtherVersion } from '../permissions/change-schema.ts';
import type { Actor } from '../permissions/guard-rights.ts';
import { removeCardsOf } from '../recurring/remove-methods.ts';
import { cleanUpload } from '../uploads/clean-upload.ts';
import { deleteUpload, storeUpload } from '../uploads/upload-store.ts';
import { loadAccounts } from './list-accounts.ts';
import { changeAccount, refuseTakeover, type Changing } from './manage-users.ts';
import { rewriteRights } from './set-access.ts';

type NewContacts = Partial<Record<Channel, string | null>>;

/** The addresses that differ from the account's. Null is for one that is removed. */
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

/**
 * The admin vouches for the new contact, since whoever has lost a phone cannot prove anything with
 * it. So nothing that the account could spend or had begun is left to whoever signs in next.
 */
async function replaceContacts(
  tx: LocalContext,
  account: Account,
  contacts: NewContacts,
  actor: Actor,
  caller: SignedInCaller,
): Promise<void> {
  const inUse = account.passwordHash !== null && account.status !== 'pending_confirmation';
  const seesOwnGiving = inUse && account.kind !== 'admin';
  await refuseTakeover(
    tx.db,
    account,
    actor.rules,
    seesOwnGiving ? ['Gift:CanView', 'Giver:CanView'] : [],
  );
  for (const channel of ['email', 'sms'] as const) {
    const recipient = contacts[channel];
    if (recipient === undefined) continue;
    const { value: field, confirmed } = COLUMNS[channel];
    if (recipient === null && account.mfaMethod === channel)
      throw new ApiError('mfa_needs_contact', { field });
    if (recipient !== null && inUse) await adoptContact(tx, account, { channel, recipient });
    else if (recipient !== null && (await findOwner(tx.db, { channel, recipient })))
      throw new ApiError('contact_taken', { field });
    else await updateAccount(tx.db, account.id, { [field]: recipient, [confirmed]: false });
  }
  await dropChallenges(tx.db, account.id);
  await endSessions(tx, account.id);
  if (!inUse) return;
  await removeCardsOf(tx, account.id, {
    personId: caller.principal.personId,
    address: caller.address,
  });
  // At the old address; and at the old number too, if that is what changed.
  await warnOwner(tx, account, 'contact_changed');
  const oldPhone =
    contacts.sms !== undefined && account.emailConfirmed && confirmedContact(account, 'sms');
  if (oldPhone)
    await sendAccountMessage(tx, oldPhone, {
      kind: 'contact_changed',
      accountId: account.id,
      language: account.language,
    });
}

export async function editAccount(
  ctx: LocalContext,
  changing: Changing,
  form: AccountChanges,
  photo?: UploadedFile,
): Promise<void> {
  const { id, caller } = changing;
  const avatar = photo && (await cleanUpload(photo, 'avatar'));
  return changeAccount(ctx, changing, async (tx, account, actor) => {
    // The answer shows the account, so even an empty change is a way to read it.
    if (!abilityFrom(actor.rules).can(changing.grant.replace('CanUpdate', 'CanView'), { _id: id }))
      throw new ApiError('beyond_own_rights');
    const shown = onlyRow(await loadAccounts(tx.db, [id]));
    refuseOtherVersion(shown, form.version);
    const { name = shown.name, language = account.language, roles, church_id: churchId } = form;
    const church = churchId ? await getChurch(tx.db, churchId) : undefined;
    const contacts = newContacts(account, form);

    if (Object.keys(contacts).length > 0)
      await replaceContacts(tx, account, contacts, actor, caller);
    if (roles)
      await rewriteRights(tx, account, actor, caller, (held) => ({
        ...held,
        roles: roles.map((key) => ({ key })),
      }));
    if (avatar) await deleteUpload(tx.db, account.avatarId);
    await tx.db.update(people).set({ name }).where(eq(people.id, account.personId));
    const saved = await updateAccount(tx.db, id, {
      language,
      churchId: churchId === '' ? null : church?.id,
      avatarId: avatar && (await storeUpload(tx, avatar)),
    });

    // The trail cannot be erased, so it says that a name or a contact changed, and not what to.
    const before = { language: account.language, church_id: account.churchId };
    const after = {
      language,
      church_id: saved.churchId,
      ...(name !== shown.name && { name_changed: true }),
      ...('email' in contacts && { email_changed: true }),
      ...('sms' in contacts && { phone_changed: true }),
      ...(avatar && { avatar_changed: true }),
    };
    if (versionOf(before) !== versionOf(after))
      await auditAccount(tx, account, 'profile_changed', caller, { before, after });
  });
}
