import { eq } from 'drizzle-orm';
import { rulesFor } from '#common/identity/access/ability.ts';
import { CHURCH_FLAGS } from '#common/identity/access/permissions.ts';
import type { PublicSettings, User } from '#common/identity/api/user.ts';
import { API_BASE } from '#common/platform/api/wire.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { findOpenApplication } from '#server/churches/applications/application-store.ts';
import { churches, type Church } from '#server/churches/core/tables/churches.ts';
import { people } from '#server/members/core/tables/people.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { statement } from '#server/platform/db/statement.ts';
import { readPublicSettings } from '#server/platform/installation/settings.ts';
import { readRights, type HeldRole } from '../core/read-rights.ts';
import { accounts, type Account } from '../core/tables/accounts.ts';

export function churchRef(church: Church | null): User['church'] {
  return church && { _id: church.id, name: church.name, code: church.code };
}

/** Someone who already serves a church is not held up by an application for another. */
async function churchProfile(
  db: Db,
  account: Account,
  roles: HeldRole[],
): Promise<NonNullable<User['church_profile']>> {
  const served = roles.flatMap(({ church }) => (church?.status === 'approved' ? church : []));
  const own = served.find(({ id }) => id === account.churchId) ?? served[0];
  if (own)
    return {
      _id: own.id,
      name: own.name,
      has_completed_onboarding: true,
      status: 'approved',
      decline_reason: null,
    };

  const application = await findOpenApplication(db, account.id);
  const name = application?.name ?? account.registeredChurchName ?? roles[0]?.church?.name ?? '';
  if (!application || application.status === 'draft') {
    return { _id: null, name, has_completed_onboarding: false, status: null, decline_reason: null };
  }
  const { id, status, declineReason } = application;
  return { _id: id, name, has_completed_onboarding: true, status, decline_reason: declineReason };
}

function isPasswordExpired(account: Account, settings: PublicSettings, now: Date): boolean {
  const days = settings.security_settings.password_expiry_days;
  const changedAt = account.passwordChangedAt ?? account.createdAt;
  return account.mustChangePassword || (days > 0 && addMs(changedAt, days * DAY_MS) <= now);
}

const readAccount = statement(['accountId'], (db, { accountId }) =>
  db
    .select({ account: accounts, name: people.name, church: churches })
    .from(accounts)
    .innerJoin(people, eq(people.id, accounts.personId))
    .leftJoin(churches, eq(churches.id, accounts.churchId))
    .where(eq(accounts.id, accountId)),
);

export async function describeUser(
  ctx: LocalContext,
  accountId: string,
  known?: PublicSettings,
): Promise<User> {
  const { account, name, church } = onlyRow(await readAccount(ctx.db, { accountId }));
  const settings = known ?? (await readPublicSettings(ctx.db));
  const rights = await readRights(ctx.db, account);
  const profile =
    rights.userType === 'church' ? await churchProfile(ctx.db, account, rights.roles) : null;
  const flags = rights.churchRoles.flatMap((role) => role.flags);
  const { mfaMethod } = account;
  return {
    ...basicsOfAccount(account, name, church),
    user_type: rights.userType,
    mfa_conf: mfaMethod && {
      method: mfaMethod,
      recovery_codes_left: account.recoveryCodeHashes.length,
    },
    notification_channels: { sms: account.noticesBySms, email: account.noticesByEmail },
    password_expired: isPasswordExpired(account, settings, ctx.clock.now()),
    has_completed_onboarding: profile?.has_completed_onboarding ?? true,
    church_profile: profile,
    roles: rights.roles.map((role) => ({ key: role.key, church: churchRef(role.church) })),
    authorization: {
      grants: rights.grants,
      special_allow: rights.specialAllow,
      special_deny: rights.specialDeny,
    },
    permissions: Object.fromEntries(
      CHURCH_FLAGS.map((flag) => [flag, flags.includes(flag)]),
    ) as User['permissions'],
    ability: rulesFor(rights),
  };
}

/** What an account's owner and an admin are both shown of it. */
export function basicsOfAccount(
  account: Account,
  name: string | null,
  church: Church | null,
): Pick<
  User,
  '_id' | 'status' | 'name' | 'email' | 'phone' | 'language' | 'avatar_url' | 'church' | 'meta'
> {
  const { id, status, email, phone, language, avatarId } = account;
  return {
    _id: id,
    status,
    name: name ?? '',
    email,
    phone,
    language,
    avatar_url: avatarId && `${API_BASE}/avatars/${avatarId}`,
    church: churchRef(church),
    meta: { phone_verified: account.phoneConfirmed, email_verified: account.emailConfirmed },
  };
}
