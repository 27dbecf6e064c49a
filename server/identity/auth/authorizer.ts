import { KEY_PREFIX, keyOpens } from '#common/identity/access/api-keys.ts';
import { firstGate } from '#common/identity/access/gates.ts';
import type { Call } from '#common/platform/api/call.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Authorizer } from '#server/platform/http/route.ts';
import { isUnderMaintenance } from '#server/platform/installation/settings.ts';
import type { Principal } from '#server/platform/principal.ts';
import { findChallenge } from './challenges.ts';
import { identifyKey } from './identify-key.ts';
import { identify } from './sessions.ts';

const MAINTENANCE_RETRY_MS = 15 * SECOND_MS;

function underMaintenance(): ApiError {
  return new ApiError('maintenance', { retryAfterMs: MAINTENANCE_RETRY_MS });
}

function refuseUngranted({ access }: Call, { ability }: Principal, id?: string): void {
  if (typeof access !== 'object' || !('grant' in access)) return;
  const allowed = access.narrowed
    ? ability.canSome(access.grant)
    : ability.can(access.grant, { _id: id });
  if (!allowed) throw new ApiError('forbidden');
}

/** A key meets no gates, which are for people. At what anyone may read, it is a guest. */
async function admitKey(
  ctx: LocalContext,
  call: Call,
  token: string,
  id?: string,
): Promise<Principal | undefined> {
  const found = await identifyKey(ctx, token);
  if (!found) throw new ApiError('invalid_token');
  if (call.access === 'anyone' && call.method === 'GET') return undefined;
  if (!keyOpens(found.terms, call.method, call.path)) throw new ApiError('key_not_allowed');
  refuseUngranted(call, found.principal, id);
  return found.principal;
}

function enforceGrantAndGates(call: Call, principal: Principal, id?: string): void {
  const { access, passes } = call;
  const { user, settings } = principal;
  refuseUngranted(call, principal, id);
  const gate = access === 'anyone' && !passes ? undefined : firstGate(user, settings, passes);
  if (gate) throw gate === 'maintenance' ? underMaintenance() : new ApiError(gate);
}

/** Enforces a call's lock, grant and gates on a guest or an identified user, and says as whom it goes on. */
export async function admitPrincipal(
  ctx: LocalContext,
  call: Call,
  principal: Principal | undefined,
  id?: string,
): Promise<Principal | undefined> {
  if (call.pausesForMaintenance && (await isUnderMaintenance(ctx.db))) throw underMaintenance();
  if (principal?.session.locked && !call.openWhileLocked) {
    if (call.access !== 'anyone') throw new ApiError('second_fact_required');
    return undefined;
  }
  if (principal) enforceGrantAndGates(call, principal, id);
  return principal;
}

/** Enforces what each call declares: its token, its grant and its gates. */
export function createAuthorizer(ctx: LocalContext): Authorizer {
  return async (call, bearer, id) => {
    const { access } = call;
    if (bearer === undefined && access !== 'anyone') throw new ApiError('sign_in_required');
    if (typeof access === 'object' && 'token' in access) {
      await findChallenge(ctx, bearer ?? '', access.token);
      return undefined;
    }
    if (bearer?.startsWith(KEY_PREFIX)) return admitKey(ctx, call, bearer, id);
    const principal = bearer === undefined ? undefined : await identify(ctx, bearer);
    if (bearer !== undefined && !principal) throw new ApiError('invalid_token');
    return admitPrincipal(ctx, call, principal, id);
  };
}
