import { and, inArray, sql, type SQL } from 'drizzle-orm';
import { abilityFrom, rulesFor } from '#common/identity/access/ability.ts';
import { grantsOfRule, splitUrn } from '#common/identity/access/codes.ts';
import { grantsOfFlags } from '#common/identity/access/compare-rights.ts';
import type { PermissionSchema } from '#common/identity/api/permissions.ts';
import type {
  ExplainedGrant,
  listAccess,
  NamedRule,
  UserAccess,
} from '#common/identity/api/user-access.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import { id as uuid } from '#common/platform/api/fields.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, queryRows, type Db } from '#server/platform/db/database.ts';
import { oneOfEach, readPage } from '#server/platform/lists/listing.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import type { Principal } from '#server/platform/principal.ts';
import { churchRef } from '../auth/describe-user.ts';
import { narrowById } from '../core/narrow-by-id.ts';
import { flagsAt, readRights, type HeldRights } from '../core/read-rights.ts';
import { actionsOf, byId, readSchema } from '../core/read-schema.ts';
import { accounts } from '../core/tables/accounts.ts';
import { specialRules } from '../core/tables/permissions.ts';
import { accountListing, HAS_ROLE, findAccount, loadAccounts } from './list-accounts.ts';
import { isWithinRights } from './manage-users.ts';
import { currentRightsOf } from './set-access.ts';

/** Someone who is hidden from the caller as a user is hidden here too. */
export function visibleHolders(principal: Principal): SQL | undefined {
  const asUsers = principal.ability.can('User:CanView')
    ? narrowById(principal, 'User:CanView', accounts.id)
    : undefined;
  return and(narrowById(principal, 'Permission:CanView', accounts.id), asUsers);
}

export async function listHolders(
  ctx: LocalContext,
  principal: Principal,
  query: ParsedInput<typeof listAccess>['query'],
): Promise<CallOutput<typeof listAccess>> {
  const { db } = ctx;
  const hasRule = sql`${accounts.id} in (select account_id from ${specialRules})`;
  const among = query.special ? [hasRule] : query.q ? undefined : [hasRule, HAS_ROLE];
  const listing = accountListing(ctx, visibleHolders(principal), query);
  const page = await readPage(db, { ...listing, anyOf: oneOfEach(listing.anyOf, among) }, query);
  const rules = await db
    .select()
    .from(specialRules)
    .where(
      inArray(
        specialRules.accountId,
        page.data.map(({ _id }) => _id),
      ),
    );
  const counted = (id: string, effect: string): number =>
    rules.filter((rule) => rule.accountId === id && rule.effect === effect).length;
  return {
    ...page,
    data: page.data.map((row) => ({
      ...row,
      allow_count: counted(row._id, 'allow'),
      deny_count: counted(row._id, 'deny'),
    })),
  };
}

/** A church's name is public. Any other is given only to a caller who may see the thing. */
async function nameRules(db: Db, { ability }: Principal, rights: HeldRights): Promise<NamedRule[]> {
  const rules = [
    ...rights.specialDeny.map((rule) => ({ ...rule, effect: 'deny' as const })),
    ...rights.specialAllow.map((rule) => ({ ...rule, effect: 'allow' as const })),
  ];
  const ids = rules
    .map((rule) => splitUrn(rule.resource)[1])
    .filter((id) => uuid.safeParse(id).success);
  const found =
    ids.length === 0
      ? []
      : await queryRows<{ id: string; name: string; needs: string | null }>(
          db,
          sql`select id, name, null as needs from churches where id in ${ids}
        union all select a.id, p.name, 'User:CanView' from accounts a join people p on p.id = a.person_id where a.id in ${ids}
        union all select id, subject, 'SupportTicket:CanView' from tickets where id in ${ids}
        union all select id, reference, 'Gift:CanView' from gifts where id in ${ids}
        union all select id, name, 'ApiKey:CanView' from api_keys where id in ${ids}`,
        );
  const seen = found.filter(({ id, needs }) => needs === null || ability.can(needs, { _id: id }));
  return rules.map((rule) => ({
    ...rule,
    target_name: seen.find(({ id }) => id === splitUrn(rule.resource)[1])?.name ?? null,
  }));
}

function rolesGranting(
  grant: string,
  rights: HeldRights,
  schema: PermissionSchema,
): ExplainedGrant['roles'] {
  return rights.roles.flatMap(({ key, church }): ExplainedGrant['roles'] => {
    const role = byId(schema.roles, key);
    if (church) {
      const flags = flagsAt(church, role.flags);
      return ['Church:CanView', ...grantsOfFlags(flags)].includes(grant)
        ? [{ role: role.names, policy: null, church: churchRef(church) }]
        : [];
    }
    const policies = schema.policies.filter(
      (policy) => role.policies.includes(policy.key) && policy.grants.includes(grant),
    );
    const through = [
      ...(role.grants.includes(grant) ? [null] : []),
      ...policies.map((policy) => policy.names),
    ];
    return through.map((policy) => ({ role: role.names, policy, church: null }));
  });
}

/** The verdict comes from the same rules that guard each call. The rest says where those came from. */
export async function explainAccess(
  ctx: LocalContext,
  principal: Principal,
  id: string,
  scope?: SQL,
): Promise<UserAccess> {
  const { db } = ctx;
  const account = await findAccount(db, scope, id);
  const [rights, schema] = [await readRights(db, account), await readSchema(db)];
  const rules = await nameRules(db, principal, rights);
  const theirs = rulesFor(rights);
  const ability = abilityFrom(theirs);
  const targets = [
    {},
    ...rules.map((rule) => ({ _id: splitUrn(rule.resource)[1] })),
    ...rights.churchRoles.map(({ churchId }) => ({ _id: churchId, church_line: [churchId] })),
  ];
  const grants = actionsOf(schema).map(({ _id: grant }): ExplainedGrant => {
    const allowed = targets.filter((target) => ability.can(grant, target)).length;
    return {
      grant,
      holds: allowed === 0 ? 'nowhere' : allowed === targets.length ? 'everywhere' : 'partly',
      roles: rolesGranting(grant, rights, schema),
      rules: rules.filter((rule) => grantsOfRule(rule).includes(grant)),
    };
  });
  const { user } = principal;
  return {
    ...onlyRow(await loadAccounts(ctx, [id])),
    rules,
    grants: grants.filter((each) => each.roles.length + each.rules.length > 0),
    within_rights:
      account.status !== 'closed' &&
      (await isWithinRights(db, account, { id: user._id, rules: user.ability })),
    version: versionOf(currentRightsOf(rights)),
  };
}
