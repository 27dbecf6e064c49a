import { FLAG_GRANTS, type SpecialRule } from '#common/identity/access/ability.ts';
import { grantsOfRule } from '#common/identity/access/codes.ts';
import { grantsOfFlags, holdsEveryGrant } from '#common/identity/access/compare-rights.ts';
import { withNeededActions } from '#common/identity/access/needed-grants.ts';
import { RESOURCES, URN } from '#common/identity/access/permissions.ts';
import { id as uuid } from '#common/platform/api/fields.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { assertVersion, versionOf } from '#server/platform/lists/versions.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { auditAccount } from '../core/account-store.ts';
import { writeRights, type Actor, type WantedRights } from '../core/change-rights.ts';
import { notify } from '../core/notify.ts';
import { readRights, type HeldRights } from '../core/read-rights.ts';
import type { Account } from '../core/tables/accounts.ts';
import { resourceActions } from '../core/tables/permissions.ts';
import { changeAccount, refuseBeyondOwnRights } from './manage-users.ts';

const MAX_RULES = 100;
/** Templates, roles and settings have keys. Every other shipped record has a UUID. */
const KEYED_BY_NAME = ['Message', 'Permission', 'Setting'];

export function currentRightsOf({
  roles,
  specialAllow,
  specialDeny,
}: HeldRights): Required<WantedRights> {
  return {
    roles: roles.map(({ key, church }) => ({ key, church_id: church?.id })),
    special_allow: specialAllow,
    special_deny: specialDeny,
  };
}

/** A mistyped denial would look as if it held, and hold nothing. */
async function refuseUnknownDenials(db: Db, denials: SpecialRule[]): Promise<void> {
  const rows = await db.select({ grant: resourceActions.grant }).from(resourceActions);
  const known = new Set([...rows.map(({ grant }) => grant), ...Object.values(FLAG_GRANTS).flat()]);
  const unknown = denials.findIndex((rule) =>
    grantsOfRule(rule).some(
      (grant) => !known.has(grant) && !/^(?:Admin|Church|Member)Area:read$/u.test(grant),
    ),
  );
  if (unknown >= 0) throw new ApiError('unknown_grant', { field: `special_deny.${unknown}` });
  const misnamed = denials.findIndex(({ resource }) => {
    const [, kind = '', target] = URN.exec(resource) ?? [];
    return (
      kind in RESOURCES &&
      !KEYED_BY_NAME.includes(kind) &&
      target !== '*' &&
      !uuid.safeParse(target).success
    );
  });
  if (misnamed >= 0) throw new ApiError('not_found', { field: `special_deny.${misnamed}` });
}

/** Replaces the rights of an account that `changeAccount` has locked. */
export async function rewriteRights(
  tx: LocalContext,
  account: Account,
  actor: Actor,
  caller: SignedInCaller,
  change: (held: Required<WantedRights>) => WantedRights,
): Promise<void> {
  const held = await readRights(tx.db, account);
  const before = currentRightsOf(held);
  const wanted = change(before);
  const special_allow = wanted.special_allow?.map(withNeededActions);
  await writeRights(tx.db, account, { ...wanted, special_allow });
  await refuseBeyondOwnRights(tx.db, account, actor);
  const given = await readRights(tx.db, account);
  await refuseUnknownDenials(tx.db, given.specialDeny);

  // A role at a church is a way to its money too, through an account of one's own.
  const gained = given.churchRoles.flatMap(({ churchId, flags }) =>
    flags.filter(
      (flag) =>
        !held.churchRoles.some((old) => old.churchId === churchId && old.flags.includes(flag)),
    ),
  );
  if (!holdsEveryGrant(actor.rules, grantsOfFlags(gained))) throw new ApiError('beyond_own_rights');

  const after = currentRightsOf(given);
  if (versionOf(after) === versionOf(before)) return;
  const churchIds = [...held.churchRoles, ...given.churchRoles].map((role) => role.churchId);
  if (churchIds.length > 0) await publishToChurches(tx, [...new Set(churchIds)]);
  const left = new Map(
    held.roles.flatMap(({ church }) => (church ? [[church.id, church.name]] : [])),
  );
  for (const { churchId } of given.churchRoles) left.delete(churchId);
  for (const church of left.values())
    await notify(tx, account.id, 'role_removed', { values: { church } });
  await auditAccount(tx, account, 'rights_changed', caller, { before, after });
}

export function setAccess(
  ctx: LocalContext,
  id: string,
  wanted: WantedRights & { version: string },
  caller: SignedInCaller,
): Promise<void> {
  return changeAccount(ctx, { id, caller, grant: 'Permission:CanUpdate' }, (tx, account, actor) =>
    rewriteRights(tx, account, actor, caller, (held) => {
      assertVersion(wanted.version, held);
      return wanted;
    }),
  );
}

/** A second rule of the same effect on the same thing joins the first. */
export function addRule(
  ctx: LocalContext,
  id: string,
  effect: 'allow' | 'deny',
  { resource, actions }: SpecialRule,
  caller: SignedInCaller,
): Promise<void> {
  return changeAccount(ctx, { id, caller, grant: 'Permission:CanUpdate' }, (tx, account, actor) =>
    rewriteRights(tx, account, actor, caller, (held) => {
      const rules = held[`special_${effect}`];
      const others = rules.filter((rule) => rule.resource !== resource);
      if (others.length >= MAX_RULES)
        throw new ApiError('invalid_request', {
          details: [
            { field: 'effect', message: `An account may have ${MAX_RULES} rules of each effect` },
          ],
        });
      const earlier = rules
        .filter((rule) => rule.resource === resource)
        .flatMap((rule) => rule.actions);
      return {
        ...held,
        [`special_${effect}`]: [
          ...others,
          { resource, actions: [...new Set([...earlier, ...actions])] },
        ],
      };
    }),
  );
}
