import type { ConfirmationSent, Registration } from '#common/identity/api/auth.ts';
import { HOUR_MS } from '#common/platform/durations.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { addPerson } from '#server/members/core/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { UploadedFile } from '#server/platform/http/route.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import { addressKey } from '#server/platform/limits/address-key.ts';
import { throttle } from '#server/platform/limits/budgets.ts';
import type { Caller } from '#server/platform/principal.ts';
import { readEmail, readPhone } from '#server/platform/read-contact.ts';
import { cleanUpload } from '#server/platform/uploads/clean-upload.ts';
import { storeUpload } from '#server/platform/uploads/upload-store.ts';
import { addAccount, auditAccount, PRIVACY_NOTICE_VERSION } from '../core/account-store.ts';
import { hashNewPassword } from '../core/passwords.ts';
import { askToConfirmAccount } from './confirm-contact.ts';
import { rememberDevice } from './known-devices.ts';

/** Room for a whole congregation to try a few times each. */
const REGISTRATIONS_PER_ADDRESS = 1500;

/** Registers a member, or someone who will set up a church. It is the same whoever has the address. */
export async function register(
  ctx: LocalContext,
  form: Registration & { church_id?: string; church_name?: string },
  [photo]: UploadedFile[],
  caller: Caller,
): Promise<ConfirmationSent> {
  if (!(await readSetting(ctx.db, 'general_settings')).allow_sign_ups)
    throw new ApiError('sign_ups_closed');
  const kind = form.church_name === undefined ? 'member' : 'church';
  const email = form.email ? readEmail(form.email, 'email') : null;
  const phone = form.phone ? readPhone(form.phone, 'phone') : null;
  if (phone === null && (kind === 'church' || email === null))
    throw new ApiError('contact_required', { field: 'phone' });
  const church = form.church_id === undefined ? undefined : await getChurch(ctx.db, form.church_id);
  // Codes are limited too, but only once a password has been hashed and a photo decoded.
  await throttle(ctx, {
    key: `registrations:${addressKey(ctx.config, caller.address)}`,
    cap: REGISTRATIONS_PER_ADDRESS,
    windowMs: HOUR_MS,
  });
  const passwordHash = await hashNewPassword(ctx.db, form.password);
  const avatar = photo && (await cleanUpload(photo, 'avatar'));

  return inTransaction(ctx, async (tx) => {
    const account = await addAccount(tx, {
      personId: await addPerson(tx, { kind: 'member', name: form.name }),
      kind,
      status: 'pending_confirmation',
      email,
      phone,
      passwordHash,
      language: form.language ?? caller.language,
      churchId: church?.id,
      registeredChurchName: form.church_name,
      avatarId: avatar && (await storeUpload(tx, avatar)),
      consentVersion: PRIVACY_NOTICE_VERSION,
      consentedAt: tx.clock.now(),
    });
    const after = { kind, church_id: church?.id, consent_version: PRIVACY_NOTICE_VERSION };
    await auditAccount(tx, account, 'registered', { ...caller, principal: undefined }, { after });
    await rememberDevice(tx, account.id, form.device_secret);
    return askToConfirmAccount(tx, account, caller, {
      data: { keepSignedIn: form.keep_signed_in },
    });
  });
}
