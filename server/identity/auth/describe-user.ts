import { sql } from 'drizzle-orm';
import { rulesFor } from '#common/identity/access/ability.ts';
import { CHURCH_FLAGS, type ChurchFlag } from '#common/identity/access/permissions.ts';
import type { PublicSettings, User } from '#common/identity/api/user.ts';
import { API_BASE } from '#common/platform/api/wire.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { findOpenApplication } from '#server/churches/applications/application-store.ts';
import { churches, type Church } from '#server/churches/core/tables/churches.ts';
import { people } from '#server/members/core/tables/people.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { lookup, orNull, together } from '#server/platform/db/lookup.ts';
import { readPublicSettings } from '#server/platform/installation/settings.ts';
import { readGiven, rightsFrom, type HeldRole } from '../core/read-rights.ts';
import { accounts, type Account } from '../core/tables/accounts.ts';
import { hasPassword, strongestProofOf } from './verify-owner.ts';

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

/** A password is optional for members alone, so one who is given a role must choose one. */
function isPasswordExpired(
  account: Account,
  userType: User['user_type'],
  settings: PublicSettings,
  now: Date,
): boolean {
  if (!hasPassword(account)) return account.mustChangePassword || userType !== 'member';
  const days = settings.security_settings.password_expiry_days;
  const changedAt = account.passwordChangedAt ?? account.createdAt;
  return account.mustChangePassword || (days > 0 && addMs(changedAt, days * DAY_MS) <= now);
}

function permissionsFrom(flags: ChurchFlag[]): User['permissions'] {
  const held = CHURCH_FLAGS.map((flag) => [flag, flags.includes(flag)]);
  return Object.fromEntries(held) as User['permissions'];
}

const readAccount = lookup(
  { accountId: 'uuid' },
  { account: accounts, name: people.name, church: orNull(churches) },
  ({ accountId }) => sql`from ${accounts} join ${people} on ${people.id} = ${accounts.personId}
    left join ${churches} on ${churches.id} = ${accounts.churchId} where ${accounts.id} = ${accountId}`,
);

export async function describeUser(
  ctx: LocalContext,
  accountId: string,
  known?: PublicSettings,
): Promise<User> {
  const [found, given] = await together(() => [
    readAccount(ctx.db, { accountId }),
    readGiven(ctx.db, accountId),
  ]);
  const { account, name, church } = onlyRow(found);
  const settings = known ?? (await readPublicSettings(ctx.db));
  const rights = await rightsFrom(ctx.db, account, given);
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
    password_expired: isPasswordExpired(account, rights.userType, settings, ctx.clock.now()),
    confirms_with: await strongestProofOf(ctx.db, account),
    has_completed_onboarding: profile?.has_completed_onboarding ?? true,
    church_profile: profile,
    roles: rights.roles.map((role) => ({ key: role.key, church: churchRef(role.church) })),
    authorization: {
      grants: rights.grants,
      special_allow: rights.specialAllow,
      special_deny: rights.specialDeny,
    },
    permissions: permissionsFrom(flags),
    ability: rulesFor(rights),
  };
}

/** All that a locked session is told: the number that it has proved. Each field is named, so that a new one is withheld. */
export function describeLockedUser({ id, status, phone, language }: Account): User {
  const rights = { grants: [], churchRoles: [], specialAllow: [], specialDeny: [] };
  return {
    _id: id,
    user_type: 'member',
    status,
    name: '',
    email: null,
    phone,
    language,
    avatar_url: null,
    church: null,
    meta: { phone_verified: true, email_verified: false },
    mfa_conf: null,
    notification_channels: { sms: false, email: false },
    password_expired: false,
    confirms_with: null,
    has_completed_onboarding: true,
    church_profile: null,
    roles: [],
    authorization: { grants: [], special_allow: [], special_deny: [] },
    permissions: permissionsFrom([]),
    ability: rulesFor({ ...rights, userType: 'member' }),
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
