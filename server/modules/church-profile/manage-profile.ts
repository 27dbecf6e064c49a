import { eq } from 'drizzle-orm';
import { FLAG_GRANTS } from '#common/access/ability.ts';
import { CHURCH_FLAGS, type ChurchFlag } from '#common/access/permissions.ts';
import type { ParsedInput } from '#common/api/call.ts';
import { updateOwnChurch, type ChurchProfile } from '#common/api/church-profile.ts';
import { givingPath } from '#common/churches.ts';
import { dayIn } from '#common/days.ts';
import { inTransaction, type LocalContext } from '../../context.ts';
import { onlyRow } from '../../db/database.ts';
import type { SignedInCaller, UploadedFile } from '../../http/route.ts';
import { refuseStale, versionOf } from '../../lists/versions.ts';
import { announceToChurches } from '../../live/announce.ts';
import type { Principal } from '../../principal.ts';
import { auditStaff } from '../audit/record-audit.ts';
import { changeContacts, changeLogo, showContacts } from '../church-contacts/church-contacts.ts';
import { searchTextOf } from '../churches/add-church.ts';
import {
  acceptsGifts,
  ancestorsOf,
  getChurch,
  lineOf,
  nameChurch,
} from '../churches/find-church.ts';
import { churches } from '../churches/tables.ts';
import { showWithoutData } from '../churches/without-data.ts';
import { cleanUpload } from '../uploads/clean-upload.ts';
import { showPayoutChange } from './change-payout.ts';

export async function showProfile(
  { db, clock, config }: LocalContext,
  churchId: string,
  { ability }: Principal,
): Promise<ChurchProfile> {
  const church = await getChurch(db, churchId);
  const line = (await lineOf(db, churchId)).map(({ id }) => id);
  const holds = (flag: ChurchFlag): boolean =>
    FLAG_GRANTS[flag].every((grant) => ability.can(grant, { _id: churchId, church_line: line }));
  const manages = holds('manage_profile');
  return {
    ...nameChurch(church),
    ...showContacts(church),
    version: versionOf(showContacts(church)),
    status: church.status,
    accepts_gifts: acceptsGifts(church),
    ancestors: await ancestorsOf(db, churchId),
    currency: church.currency,
    time_zone: church.timeZone,
    today: dayIn(clock.now(), church.timeZone),
    giving_url: config.publicUrl + givingPath(church.code),
    ...showWithoutData(config, church),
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
    refuseStale(sent.version, showContacts(before));
    const after = {
      ...changeContacts(before, sent),
      logoId: await changeLogo(tx, before.logoId, logo, sent.remove_logo),
    };
    await tx.db
      .update(churches)
      .set({ ...after, searchText: searchTextOf({ ...before, ...after }) })
      .where(own);
    // A church's number or address is often a person's, so only the names of the fields are kept.
    const changed = (Object.keys(after) as (keyof typeof after)[]).filter(
      (field) => after[field] !== before[field],
    );
    await auditStaff(tx, caller, {
      action: 'church.profile_changed',
      subjectId: churchId,
      churchId,
      after: { changed },
    });
    await announceToChurches(tx, [churchId]);
  });
}
