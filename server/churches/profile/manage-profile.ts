import { eq } from 'drizzle-orm';
import { updateOwnChurch, type ChurchProfile } from '#common/churches/api/church-profile.ts';
import { givingPath } from '#common/churches/churches.ts';
import { FLAG_GRANTS } from '#common/identity/access/ability.ts';
import { CHURCH_FLAGS, type ChurchFlag } from '#common/identity/access/permissions.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { dayIn } from '#common/platform/days.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { idsOf, onlyRow } from '#server/platform/db/database.ts';
import type { UploadedFile } from '#server/platform/http/route.ts';
import { assertVersion, versionOf } from '#server/platform/lists/versions.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { cleanUpload } from '#server/platform/uploads/clean-upload.ts';
import { changeContacts, changeLogo, showContacts } from '../core/church-contacts.ts';
import {
  acceptsGifts,
  ancestorsOf,
  getChurch,
  ancestryOf,
  churchSummary,
} from '../core/find-church.ts';
import { showOfflinePayment } from '../core/offline-payment.ts';
import { churches } from '../core/tables/churches.ts';
import { showPayoutChange } from './change-payout.ts';
import { saveChurch } from './edit-church.ts';

export async function showProfile(
  { db, clock, config }: LocalContext,
  churchId: string,
  { ability }: Principal,
): Promise<ChurchProfile> {
  const church = await getChurch(db, churchId);
  const line = idsOf(await ancestryOf(db, churchId));
  const holds = (flag: ChurchFlag): boolean =>
    FLAG_GRANTS[flag].every((grant) => ability.can(grant, { _id: churchId, church_line: line }));
  const manages = holds('manage_profile');
  return {
    ...churchSummary(church),
    ...showContacts(church),
    version: versionOf(showContacts(church)),
    status: church.status,
    accepts_gifts: acceptsGifts(church),
    ancestors: await ancestorsOf(db, churchId),
    currency: church.currency,
    time_zone: church.timeZone,
    today: dayIn(clock.now(), church.timeZone),
    giving_url: config.publicUrl + givingPath(church.code),
    ...showOfflinePayment(config, church),
    permissions: Object.fromEntries(
      CHURCH_FLAGS.map((flag) => [flag, holds(flag)]),
    ) as ChurchProfile['permissions'],
    payout_account: manages ? church.payoutAccount : null,
    payout_change: manages ? await showPayoutChange(db, churchId) : null,
  };
}

export async function changeProfile(
  ctx: LocalContext,
  churchId: string,
  sent: ParsedInput<typeof updateOwnChurch>['body'],
  [upload]: UploadedFile[],
  caller: SignedInCaller,
): Promise<void> {
  const logo = upload && (await cleanUpload(upload, 'logo'));
  await inTransaction(ctx, async (tx) => {
    const own = eq(churches.id, churchId);
    const before = onlyRow(await tx.db.select().from(churches).where(own).for('no key update'));
    assertVersion(sent.version, showContacts(before));
    const logoId = await changeLogo(tx, before.logoId, logo, sent.remove_logo);
    const after = { ...before, ...changeContacts(before, sent), logoId };
    await saveChurch(tx, caller, 'profile_changed', before, after);
  });
}
