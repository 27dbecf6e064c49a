import { eq } from 'drizzle-orm';
import { rulesFor } from '#common/access/ability.ts';
import { CHURCH_FLAGS } from '#common/access/permissions.ts';
import type { PublicSettings, User } from '#common/api/user.ts';
import { API_BASE } from '#common/api/wire.ts';
import { addMs, DAY_MS } from '#common/durations.ts';
import type { LocalContext } from '../../context.ts';
import { onlyRow } from '../../db/database.ts';
import { accounts, type Account } from '../accounts/tables.ts';
import { churches, type Church } from '../churches/tables.ts';
import { readPublicSettings } from '../installation/settings.ts';
import { people } from '../people/tables.ts';
import { readRights, type HeldRole } from '../permissions/read-rights.ts';

function named(church: Church | null): User['church'] {
  return church && { _id: church.id, name: church.name, code: church.code };
}

/** Someone who serves several churches is gated only if none of them is approved. */
function churchProfile(account: Account, roles: HeldRole[]): NonNullable<User['church_profile']> {
  for (const status of ['approved', 'pending', 'declined'] as const) {
    const church = roles.find((role) => role.church?.status === status)?.church;
    if (church) {
      const decline_reason = status === 'declined' ? church.declineReason : null;
      return {
        _id: church.id,
        name: church.name,
        has_completed_onboarding: true,
        status,
        decline_reason,
      };
    }
  }
  const name = account.registeredChurchName ?? roles[0]?.church?.name ?? '';
  return { _id: null, name, has_completed_onboarding: false, status: null, decline_reason: null };
}

function isPasswordExpired(account: Account, settings: PublicSettings, now: Date): boolean {
  const days = settings.security_settings.password_expiry_days;
  const changedAt = account.passwordChangedAt ?? account.createdAt;
  return account.mustChangePassword || (days > 0 && addMs(changedAt, days * DAY_MS) <= now);
}

export async function describeUser(
  ctx: LocalContext,
  accountId: string,
  known?: PublicSettings,
): Promise<User> {
  const { account, name, church } = onlyRow(
    await ctx.db
      .select({ account: accounts, name: people.name, church: churches })
      .from(accounts)
      .innerJoin(people, eq(people.id, accounts.personId))
      .leftJoin(churches, eq(churches.id, accounts.churchId))
      .where(eq(accounts.id, accountId)),
  );
  const settings = known ?? (await readPublicSettings(ctx.db));
  const rights = await readRights(ctx.db, account);
  const profile = rights.userType === 'church' ? churchProfile(account, rights.roles) : null;
  const flags = rights.churchRoles.flatMap((role) => role.flags);
  const { status, email, phone, language, avatarId, mfaMethod } = account;
  return {
    _id: account.id,
    user_type: rights.userType,
    status,
    name: name ?? '',
    email,
    phone,
    language,
    avatar_url: avatarId && `${API_BASE}/avatars/${avatarId}`,
    church: named(church),
    meta: { phone_verified: account.phoneConfirmed, email_verified: account.emailConfirmed },
    mfa_conf: mfaMethod && {
      method: mfaMethod,
      recovery_codes_left: account.recoveryCodeHashes.length,
    },
    notification_channels: { sms: account.noticesBySms, email: account.noticesByEmail },
    password_expired: isPasswordExpired(account, settings, ctx.clock.now()),
    has_completed_onboarding: profile?.has_completed_onboarding ?? true,
    church_profile: profile,
    roles: rights.roles.map((role) => ({ key: role.key, church: named(role.church) })),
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
