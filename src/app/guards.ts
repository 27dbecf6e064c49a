import { abilityFrom, GUEST_RULES } from '#common/identity/access/ability.ts';
import { isBlockedBy, type Gate } from '#common/identity/access/gates.ts';
import type { TokenCheck } from '#common/identity/api/user.ts';
import type { Outcome } from '#src/offline/exchange.ts';
import { pageAt, PAGES, type PageRules } from './pages.ts';

interface Visit {
  pathname: string;
  check: TokenCheck | null;
  /** The page that they wanted before they were sent to sign in, or to a gate. */
  wanted: string | null;
}

/** `remember` keeps the page that was asked for, to come back to. */
type Verdict = { to: string; remember?: true } | 'stay';

type Guard = (visit: Visit, page: PageRules) => Verdict | undefined;

const LANDINGS = { admin: '/admin', church: '/church', member: '/home' };

/** Guard 1. A refusal ends the session. No answer does not: the last good check stands. */
export function afterTokenCheck(last: TokenCheck, outcome: Outcome<TokenCheck>): TokenCheck | null {
  if (outcome.kind === 'unanswered') return last;
  return outcome.kind === 'ok' ? outcome.data : null;
}

export function mayOpen(check: TokenCheck | null, pathname: string): boolean {
  const { page, id } = pageAt(pathname);
  const ability = abilityFrom(check?.user.ability ?? GUEST_RULES);
  return (page.grants ?? []).every((grant) =>
    id === undefined ? ability.canSome(grant) : ability.can(grant, { _id: id }),
  );
}

function redirectAfterGate({ wanted }: Visit, check: TokenCheck): Verdict {
  const [path = ''] = wanted?.split('?') ?? [];
  const { only, gate, passes } = pageAt(path).page;
  const dead = only === 'guest' || (gate !== undefined && !passes?.includes(gate));
  return {
    to:
      wanted && /^\/(?![/\\])/u.test(wanted) && !dead && mayOpen(check, path)
        ? wanted
        : LANDINGS[check.user.user_type],
  };
}

const signedInIfNeeded: Guard = (visit, { only }) => {
  if (!visit.check) return only === 'user' ? { to: '/auth/login', remember: true } : undefined;
  return only === 'guest' ? redirectAfterGate(visit, visit.check) : undefined;
};

function gateGuard(gate: Gate): Guard {
  return (visit, page) => {
    const { check } = visit;
    if (!check) return undefined;
    const passed = page.passes?.includes(gate);
    if (!isBlockedBy(gate, check.user, check.settings))
      return page.gate === gate && !passed ? redirectAfterGate(visit, check) : undefined;
    if (page.gate === gate) return 'stay';
    return passed
      ? undefined
      : {
          to: PAGES.find((each) => each.gate === gate)?.path ?? '/',
          ...(page.gate === undefined && { remember: true }),
        };
  };
}

/** An account that a code has just made has no name yet. */
const named: Guard = ({ check }, { only }) =>
  check?.user.name === '' && only === 'user' ? { to: '/auth/code', remember: true } : undefined;

const rootToLanding: Guard = ({ check }, { name }) =>
  check && name === 'app-root' ? { to: LANDINGS[check.user.user_type] } : undefined;

const permitted: Guard = ({ check, pathname }) =>
  mayOpen(check, pathname) ? undefined : { to: '/not-authorized' };

/** Guards 2 to 8, with maintenance and an expired password ahead of the other gates. */
const GUARDS: Guard[] = [
  signedInIfNeeded,
  gateGuard('maintenance'),
  gateGuard('password_expired'),
  gateGuard('phone_not_verified'),
  gateGuard('onboarding_required'),
  gateGuard('church_pending'),
  gateGuard('church_declined'),
  gateGuard('mfa_required'),
  named,
  rootToLanding,
  permitted,
];

/** The first guard with something to say decides. They are a courtesy: the server checks it all again. */
export function resolveAccess(visit: Visit): Verdict {
  const { page } = pageAt(visit.pathname);
  for (const guard of GUARDS) {
    const verdict = guard(visit, page);
    if (verdict) return verdict;
  }
  return 'stay';
}
