import {
  SETTING_SCHEMAS,
  type SettingGroup,
  type SettingValues,
} from '#common/console/api/admin-settings.ts';
import type { Grant } from '#common/identity/access/permissions.ts';
import type { PublicSettings } from '#common/identity/api/user.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import type { UploadedFile } from '#server/platform/http/route.ts';
import {
  readPublicSettings,
  readSetting,
  writeSetting,
} from '#server/platform/installation/settings.ts';
import { assertVersion, versionOf } from '#server/platform/lists/versions.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { cleanUpload } from '#server/platform/uploads/clean-upload.ts';
import { deleteUpload, getUpload, storeUpload } from '#server/platform/uploads/upload-store.ts';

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
    assertVersion(version, before);
    const after = { ...before, ...changes };
    await writeSetting(tx.db, group, { ...(await readSetting(tx.db, group)), ...changes });
    await auditStaff(tx, caller, {
      action: 'setting.changed',
      subjectId: group,
      before,
      after,
    });
    if (group !== 'fees' && group !== 'branding') await publishChange(tx, 'session', 'everyone');
    await publishChange(tx, 'church', 'admins');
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
