import type { updateProfile as call } from '#common/identity/api/profile.ts';
import type { User } from '#common/identity/api/user.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { renamePerson } from '#server/members/core/people.ts';
import { ApiError, ignoreRefusal } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { UploadedFile } from '#server/platform/http/route.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { readEmail, readPhone } from '#server/platform/read-contact.ts';
import { cleanUpload } from '#server/platform/uploads/clean-upload.ts';
import { deleteUpload, storeUpload } from '#server/platform/uploads/upload-store.ts';
import { auditAccount, lockAccount, updateAccount } from '../core/account-store.ts';
import type { Contact } from '../core/contact.ts';
import { findChallenge } from './challenges.ts';
import { askToConfirm } from './confirm-contact.ts';
import { describeUser } from './describe-user.ts';
import { verifyChallenge } from './verify-challenge.ts';
import { verifyOwner } from './verify-owner.ts';

type Form = ParsedInput<typeof call>['body'];

function newContact(form: Form, user: User): Contact | undefined {
  const email = form.email ? readEmail(form.email, 'email') : user.email;
  const phone = form.phone ? readPhone(form.phone, 'phone') : user.phone;
  if (email !== user.email && phone !== user.phone) {
    const details = [{ field: 'phone', message: 'Change the phone and the email one at a time' }];
    throw new ApiError('invalid_request', { details });
  }
  if (email && email !== user.email) return { channel: 'email', recipient: email };
  return phone && phone !== user.phone ? { channel: 'sms', recipient: phone } : undefined;
}

/** Whoever could move the codes with a session and a password would have no need of them. */
async function proveSecondStep(
  ctx: LocalContext,
  step: Form['second_step'],
  caller: SignedInCaller,
): Promise<void> {
  // A 401 would be taken for the end of the session.
  const found = step && (await findChallenge(ctx, step.token, ['mfa_change']).catch(ignoreRefusal));
  if (!step || found?.challenge.sessionId !== caller.principal.session._id)
    throw new ApiError('second_step_needed');
  const proof = { bearer: step.token, code: step.code, caller };
  await verifyChallenge(ctx, ['mfa_change'], proof, () => Promise.resolve());
}

export async function updateProfile(
  ctx: LocalContext,
  form: Form,
  [photo]: UploadedFile[],
  caller: SignedInCaller,
): Promise<CallOutput<typeof call>> {
  const { user, personId } = caller.principal;
  const contact = newContact(form, user);
  if (contact) await verifyOwner(ctx, user._id, form);
  if (contact && contact.channel === user.mfa_conf?.method)
    await proveSecondStep(ctx, form.second_step, caller);
  const church = form.church_id === undefined ? undefined : await getChurch(ctx.db, form.church_id);
  const avatar = photo && (await cleanUpload(photo, 'avatar'));

  return inTransaction(ctx, async (tx) => {
    const before = await lockAccount(tx.db, user._id);
    if (avatar || form.remove_avatar) await deleteUpload(tx.db, before.avatarId);
    const account = await updateAccount(tx.db, before.id, {
      language: form.language ?? before.language,
      churchId: church?.id,
      avatarId: avatar && (await storeUpload(tx, avatar)),
    });
    if (form.name !== undefined) await renamePerson(tx.db, personId, form.name);
    // The trail cannot be erased, so it says that a name changed and not what to.
    await auditAccount(tx, account, 'profile_changed', caller, {
      before: { language: before.language, church_id: before.churchId, avatar_id: before.avatarId },
      after: {
        language: account.language,
        church_id: account.churchId,
        avatar_id: account.avatarId,
        name_changed: (form.name ?? user.name) !== user.name,
        confirming: contact?.channel,
      },
    });
    await publishChange(tx, 'session', account.id);
    const sent = contact && (await askToConfirm(tx, account, contact, caller));
    return { ...sent, user: await describeUser(tx, account.id) };
  });
}
