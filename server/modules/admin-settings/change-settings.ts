import type { Grant } from '#common/access/permissions.ts';
import {
  SETTING_SCHEMAS,
  type SettingGroup,
  type SettingValues,
} from '#common/api/admin-settings.ts';
import type { PublicSettings } from '#common/api/user.ts';
import { ApiError } from '../../api-error.ts';
import { inTransaction, type LocalContext } from '../../context.ts';
import { lockKey, type Db } from '../../db/database.ts';
import type { SignedInCaller, UploadedFile } from '../../http/route.ts';
import { refuseStale, versionOf } from '../../lists/versions.ts';
import { announce } from '../../live/announce.ts';
import { auditStaff } from '../audit/record-audit.ts';
import { readPublicSettings, readSetting, writeSetting } from '../installation/settings.ts';
import { cleanUpload } from '../uploads/clean-upload.ts';
import { deleteUpload, getUpload, storeUpload } from '../uploads/upload-store.ts';

/** A special rule can name one group, as in `urn:offertory:Setting:fees`. */
export function refuseUngranted(
  { principal }: SignedInCaller,
  grant: Grant,
  group: SettingGroup,
): void {
  if (!principal.ability.can(grant, { _id: group })) throw new ApiError('forbidden');
}

/** What a form can change of a group. */
export async function readGroup(db: Db, group: SettingGroup): Promise<SettingValues> {
  const stored = Object.entries(await readSetting(db, group));
  return Object.fromEntries(stored.filter(([name]) => name in SETTING_SCHEMAS[group].shape));
}

export function changeSettings(
  ctx: LocalContext,
  group: SettingGroup,
  { version, ...changes }: SettingValues & { version: string },
  caller: SignedInCaller,
): Promise<PublicSettings & { version: string }> {
  refuseUngranted(caller, 'Setting:CanUpdate', group);
  const stray = Object.keys(changes).find((name) => !(name in SETTING_SCHEMAS[group].shape));
  if (stray)
    throw new ApiError('invalid_request', {
      details: [{ field: stray, message: `Is not one of ${group}` }],
    });
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, `setting:${group}`);
    const before = await readGroup(tx.db, group);
    refuseStale(version, before);
    const after = { ...before, ...changes };
    await writeSetting(tx.db, group, { ...(await readSetting(tx.db, group)), ...changes });
    await auditStaff(tx, caller, {
      action: 'setting.changed',
      subjectId: group,
      before,
      after,
    });
    if (group !== 'fees' && group !== 'branding') await announce(tx, 'session', 'everyone');
    await announce(tx, 'church', 'admins');
    return { ...(await readPublicSettings(tx.db)), version: versionOf(after) };
  });
}

/** With no file, it removes the logo. */
export async function changeLogo(
  ctx: LocalContext,
  file: UploadedFile | undefined,
  caller: SignedInCaller,
): Promise<void> {
  refuseUngranted(caller, 'Setting:CanUpdate', 'branding');
  const logo = file && (await cleanUpload(file, 'logo'));
  await inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, 'setting:branding');
    const before = await readSetting(tx.db, 'branding');
    const earlier =
      before.logo_id === null ? undefined : await getUpload(tx.db, 'logo', before.logo_id);
    await writeSetting(tx.db, 'branding', {
      ...before,
      logo_id: logo ? await storeUpload(tx, logo) : null,
    });
    await deleteUpload(tx.db, before.logo_id);
    await auditStaff(tx, caller, {
      action: 'setting.changed',
      subjectId: 'branding',
      before: { logo: earlier?.name ?? null },
      after: { logo: logo?.name ?? null },
    });
  });
}
