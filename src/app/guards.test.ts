import { expect, test } from 'vitest';
import { rulesFor } from '#common/identity/access/ability.ts';
import { reconnectDelayMs } from '#src/app/session/open-socket.ts';
import { afterTokenCheck, resolveAccess } from './guards.ts';
import { PAGES } from './pages.ts';

function signedIn(userType, { user = {}, security = {}, rights = {}, maintenance = false } = {}) {
  const ability = rulesFor({
    userType,
    grants: [],
    churchRoles: [],
    specialAllow: [],
    specialDeny: [],
    ...rights,
  });
  return {
    user: {
      user_type: userType,
      ability,
      meta: { phone_verified: true },
      mfa_conf: null,
      password_expired: false,
      has_completed_onboarding: true,
      church_profile: { status: 'approved' },
      ...user,
    },
    settings: {
      enable_maintenance_mode: maintenance,
      security_settings: {
        require_church_phone_verification: true,
        require_admin_mfa: false,
        ...security,
      },
    },
  };
}

const unverified = { meta: { phone_verified: false } };
const notOnboarded = { has_completed_onboarding: false, church_profile: { status: null } };
const church = (user, more = {}) => signedIn('church', { user, ...more });
const ticket = (id) => [{ resource: `urn:offertory:SupportTicket:${id}`, actions: ['CanView'] }];
const WHO = {
  'a guest': null,
  'a member': signedIn('member'),
  'a member with no confirmed phone': signedIn('member', { user: unverified }),
  'a member during maintenance': signedIn('member', {
    maintenance: true,
    user: { password_expired: true },
  }),
  'a member whose password expired': signedIn('member', { user: { password_expired: true } }),
  'a church user': church({}),
  'a new church user': church({ ...unverified, ...notOnboarded }),
  'a new church user where phones need no proof': church(
    { ...unverified, ...notOnboarded },
    { security: { require_church_phone_verification: false } },
  ),
  'a pending church user': church({ church_profile: { status: 'pending' } }),
  'a declined church user': church({ church_profile: { status: 'declined' } }),
  'an admin': signedIn('admin', { maintenance: true }),
  'an admin who needs MFA': signedIn('admin', { security: { require_admin_mfa: true } }),
  'an admin allowed ticket 1': signedIn('admin', { rights: { specialAllow: ticket(1) } }),
  'an admin denied ticket 1': signedIn('admin', {
    rights: { grants: ['SupportTicket:CanView'], specialAllow: ticket(1), specialDeny: ticket(1) },
  }),
};

test.each([
  ['a guest', '/', 'stay'],
  ['a guest', '/give', 'stay'],
  ['a guest', '/home', '/auth/login'],
  ['a guest', '/admin/support', '/auth/login'],
  ['a guest', '/auth/church-onboarding', '/auth/login'],
  ['a member', '/', '/home'],
  ['a member', '/auth/login', '/home'],
  ['a member', '/auth/register', '/home'],
  ['a member', '/auth/forgot-password-mfa', '/home'],
  ['a member', '/auth/maintenance-mode', '/home'],
  ['a member', '/church', '/not-authorized'],
  ['a member', '/admin', '/not-authorized'],
  ['a member with no confirmed phone', '/home', 'stay'],
  ['a member during maintenance', '/give', '/auth/maintenance-mode'],
  ['a member during maintenance', '/auth/maintenance-mode', 'stay'],
  ['a member whose password expired', '/auth/account', '/security/password/expiry'],
  ['a church user', '/', '/church'],
  ['a church user', '/home', 'stay'],
  ['a church user', '/auth/church-verification/pending', '/church'],
  ['a new church user', '/church', '/auth/verify-phone'],
  ['a new church user', '/auth/church-onboarding', '/auth/verify-phone'],
  ['a new church user where phones need no proof', '/church', '/auth/church-onboarding'],
  ['a pending church user', '/', '/auth/church-verification/pending'],
  ['a pending church user', '/support/new', 'stay'],
  ['a declined church user', '/home', '/auth/church-verification/declined'],
  ['an admin', '/', '/admin'],
  ['an admin', '/home', '/not-authorized'],
  ['an admin', '/admin/support', '/not-authorized'],
  ['an admin who needs MFA', '/admin', '/security/mfa'],
  ['an admin who needs MFA', '/security/activation-app', 'stay'],
  ['an admin allowed ticket 1', '/admin/support/1', 'stay'],
  ['an admin allowed ticket 1', '/admin/support/2', '/not-authorized'],
  ['an admin denied ticket 1', '/admin/support/1', '/not-authorized'],
  ['an admin denied ticket 1', '/admin/support/2', 'stay'],
])('%s at %s: %s', (who, pathname, expected) => {
  const verdict = resolveAccess({ pathname, check: WHO[who], wanted: null });
  expect(verdict.to ?? verdict).toBe(expected);
});

test('from any page, everyone comes to rest within a few redirects', () => {
  const paths = PAGES.map(({ path }) => path.replace('/*', '').replace(':id', '1'));
  for (const [who, check] of Object.entries(WHO)) {
    for (const start of paths) {
      let visit = { pathname: start, check, wanted: start };
      for (let hops = 0; hops < 5; hops += 1) {
        const { to = visit.pathname, remember } = resolveAccess(visit);
        visit = { pathname: to, check, wanted: remember ? visit.pathname : visit.wanted };
      }
      expect(resolveAccess(visit), `${who} from ${start}`).toBe('stay');
    }
  }
});

test.each([
  ['/give?church=GRACE', '/give?church=GRACE'],
  ['/admin', '/home'],
  ['/auth/register', '/home'],
  ['//elsewhere.example', '/home'],
])('after signing in, a member who wanted %s goes to %s', (wanted, to) => {
  expect(resolveAccess({ pathname: '/auth/login', check: WHO['a member'], wanted })).toEqual({
    to,
  });
});

test('a refused token check ends the session, and an unanswered one does not', () => {
  const last = WHO['a member'];
  expect(afterTokenCheck(last, { kind: 'unanswered' })).toBe(last);
  expect(afterTokenCheck(last, { kind: 'refused', code: 'invalid_token' })).toBeNull();
  expect(afterTokenCheck(last, { kind: 'ok', data: WHO['an admin'] })).toBe(WHO['an admin']);
});

test('the socket backs off, and gives up after ten retries', () => {
  expect([0, 1, 9, 10].map(reconnectDelayMs)).toEqual([600, 700, 51_700, null]);
});
