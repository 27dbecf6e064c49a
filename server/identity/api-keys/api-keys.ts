import { and, eq, inArray, isNull, like, sql, type SQL } from 'drizzle-orm';
import { abilityFrom, rulesFor } from '#common/identity/access/ability.ts';
import {
  KEY_PREFIX,
  KEY_SCOPES,
  SCOPE_GRANTS,
  SCOPE_PATHS,
  type KeyScope,
} from '#common/identity/access/api-keys.ts';
import type { addApiKey, ApiKey, listApiKeys } from '#common/identity/api/api-keys.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { dayIn } from '#common/platform/days.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { people } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { foldedText } from '#server/platform/db/text-search.ts';
import { matchEveryWord } from '#server/platform/lists/filters.ts';
import { sortOrder, type Listing } from '#server/platform/lists/listing.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { digest, newToken } from '#server/platform/tokens.ts';
import { churchRef } from '../auth/describe-user.ts';
import { statusOfKeys } from '../auth/identify-key.ts';
import { narrowById } from '../core/narrow-by-id.ts';
import { readRights } from '../core/read-rights.ts';
import { accounts } from '../core/tables/accounts.ts';
import { apiKeys } from '../core/tables/sign-ins.ts';

interface Loss {
  scopes: KeyScope[];
  /** No call is left that it could make. */
  whole: boolean;
}

/** What each key that is not revoked has lost with its maker's rights, by its id. */
async function readLosses(db: Db): Promise<Map<string, Loss>> {
  const rows = await db
    .select({ key: apiKeys, maker: accounts })
    .from(apiKeys)
    .innerJoin(accounts, eq(accounts.id, apiKeys.accountId))
    .where(isNull(apiKeys.revokedAt));
  const losses = new Map<string, Loss>();
  for (const made of groupBy(rows, ({ maker }) => maker.id).values()) {
    const ability = abilityFrom(rulesFor(await readRights(db, onlyRow(made).maker)));
    for (const { key } of made) {
      const scopes = key.scopes.filter((scope) => !ability.can(SCOPE_GRANTS[scope]));
      const whole = key.scopes.every(
        (scope) => scopes.includes(scope) || SCOPE_PATHS[scope].length === 0,
      );
      if (scopes.length > 0) losses.set(key.id, { scopes, whole });
    }
  }
  return losses;
}

function shownStatus(now: Date, losses: Map<string, Loss>): SQL<ApiKey['status']> {
  const useless = [...losses].flatMap(([id, { whole }]) => (whole ? id : []));
  return sql`case when ${inArray(apiKeys.id, useless)} and ${statusOfKeys(now)} = 'active'
    then 'rights_lost' else ${statusOfKeys(now)} end`;
}

async function loadKeys(
  { db, clock }: LocalContext,
  ids: string[],
  losses: Map<string, Loss>,
): Promise<ApiKey[]> {
  const rows = await db
    .select({
      key: apiKeys,
      status: shownStatus(clock.now(), losses),
      church: churches,
      maker: people.name,
    })
    .from(apiKeys)
    .innerJoin(accounts, eq(accounts.id, apiKeys.accountId))
    .innerJoin(people, eq(people.id, accounts.personId))
    .leftJoin(churches, eq(churches.id, apiKeys.churchId))
    .where(inArray(apiKeys.id, ids));
  return rows.map(({ key, status, church, maker }) => ({
    _id: key.id,
    name: key.name,
    ends_with: key.endsWith,
    scopes: key.scopes,
    lost_scopes: losses.get(key.id)?.scopes ?? [],
    church: churchRef(church),
    status,
    created_by: maker ?? '',
    created_at: key.createdAt.toISOString(),
    expires_on: key.expiresOn,
    last_used_at: key.lastUsedAt?.toISOString() ?? null,
  }));
}

export async function getKey(ctx: LocalContext, id: string): Promise<ApiKey> {
  const [key] = await loadKeys(ctx, [id], await readLosses(ctx.db));
  if (!key) throw new ApiError('not_found', { field: 'id' });
  return key;
}

export async function keyListing(
  ctx: LocalContext,
  principal: Principal,
  { q, status, sort }: ParsedInput<typeof listApiKeys>['query'],
): Promise<Listing<ApiKey>> {
  const losses = await readLosses(ctx.db);
  const name = foldedText(apiKeys.name);
  return {
    table: apiKeys,
    scope: narrowById(principal, 'ApiKey:CanView', apiKeys.id),
    filter: and(
      q ? matchEveryWord(q, (pattern) => like(name, pattern)) : undefined,
      status && eq(shownStatus(ctx.clock.now(), losses), status),
    ),
    order: sortOrder(sort, { name, date: apiKeys.createdAt }),
    load: (ids) => loadKeys(ctx, ids, losses),
  };
}

export function makeKey(
  ctx: LocalContext,
  form: ParsedInput<typeof addApiKey>['body'],
  caller: SignedInCaller,
): Promise<ApiKey & { token: string }> {
  const { name, church_id: churchId, expires_on: expiresOn } = form;
  const { ability, user } = caller.principal;
  const scopes = KEY_SCOPES.filter((scope) => form.scopes.includes(scope));
  return inTransaction(ctx, async (tx) => {
    const now = tx.clock.now();
    if (expiresOn !== undefined && expiresOn < dayIn(now, 'UTC'))
      throw new ApiError('expiry_in_past', { field: 'expires_on' });
    if (churchId !== undefined) await getChurch(tx.db, churchId);
    if (
      !scopes.every(
        (scope) =>
          ability.can(SCOPE_GRANTS[scope]) && ability.can(SCOPE_GRANTS[scope], { _id: churchId }),
      )
    )
      throw new ApiError('beyond_own_rights', { field: 'scopes' });

    const [id, token] = [tx.ids.uuid(), KEY_PREFIX + newToken()];
    await tx.db.insert(apiKeys).values({
      id,
      name,
      tokenHash: digest(token),
      endsWith: token.slice(-4),
      scopes,
      churchId,
      accountId: user._id,
      createdAt: now,
      expiresOn,
    });
    await auditStaff(tx, caller, {
      action: 'api_key.added',
      subjectId: id,
      churchId,
      after: { name, scopes, church_id: churchId, expires_on: expiresOn },
    });
    await publishChange(tx, 'church', 'admins');
    return { ...(await getKey(tx, id)), token };
  });
}

export function revokeKey(ctx: LocalContext, id: string, caller: SignedInCaller): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    const { name, status, church } = await getKey(tx, id);
    const revoked = await tx.db
      .update(apiKeys)
      .set({ revokedAt: tx.clock.now() })
      .where(and(eq(apiKeys.id, id), isNull(apiKeys.revokedAt)))
      .returning();
    if (revoked.length === 0) return;
    await auditStaff(tx, caller, {
      action: 'api_key.revoked',
      subjectId: id,
      churchId: church?._id,
      before: { name, status },
      after: { name, status: 'revoked' },
    });
    await publishChange(tx, 'church', 'admins');
  });
}
