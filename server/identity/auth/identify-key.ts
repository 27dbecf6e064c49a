import { and, eq, sql, type SQL } from 'drizzle-orm';
import { abilityFrom } from '#common/identity/access/ability.ts';
import { rulesForKey, type KeyTerms } from '#common/identity/access/api-keys.ts';
import type { ApiKey } from '#common/identity/api/api-keys.ts';
import { dayIn } from '#common/platform/days.ts';
import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { readPublicSettings } from '#server/platform/installation/settings.ts';
import { throttle } from '#server/platform/limits/budgets.ts';
import type { Principal } from '#server/platform/principal.ts';
import { digest } from '#server/platform/tokens.ts';
import { accounts } from '../core/tables/accounts.ts';
import { apiKeys } from '../core/tables/sign-ins.ts';
import { describeUser, churchRef } from './describe-user.ts';

const REQUESTS = { cap: 600, windowMs: MINUTE_MS };

export function statusOfKeys(now: Date): SQL<ApiKey['status']> {
  return sql`case when ${apiKeys.revokedAt} is not null then 'revoked'
    when ${apiKeys.expiresOn} < ${dayIn(now, 'UTC')} then 'expired'
    when not exists (select from accounts a where a.id = ${apiKeys.accountId} and a.status = 'active') then 'suspended'
    else 'active' end`;
}

/** Who a live API key calls as: its maker, with nothing but the key's rights. */
export async function identifyKey(
  ctx: LocalContext,
  token: string,
): Promise<{ terms: KeyTerms; principal: Principal } | undefined> {
  const now = ctx.clock.now();
  const [found] = await ctx.db
    .select({ key: apiKeys, personId: accounts.personId, church: churches })
    .from(apiKeys)
    .innerJoin(accounts, eq(accounts.id, apiKeys.accountId))
    .leftJoin(churches, eq(churches.id, apiKeys.churchId))
    .where(and(eq(apiKeys.tokenHash, digest(token)), eq(statusOfKeys(now), 'active')));
  if (!found) return undefined;
  const { key, personId } = found;
  await throttle(ctx, { key: `api-key:${key.id}`, ...REQUESTS });
  if (key.lastUsedAt === null || addMs(key.lastUsedAt, MINUTE_MS) <= now)
    await ctx.db.update(apiKeys).set({ lastUsedAt: now }).where(eq(apiKeys.id, key.id));

  const settings = await readPublicSettings(ctx.db);
  const maker = await describeUser(ctx, key.accountId, settings);
  const rules = rulesForKey(key, maker.ability);
  const church = churchRef(found.church);
  return {
    terms: key,
    principal: {
      // As a viewer at its church, it need not name that church in each call.
      user: { ...maker, ability: rules, church, roles: church ? [{ key: 'viewer', church }] : [] },
      personId,
      settings,
      session: { _id: key.id, keep_signed_in: false },
      ability: abilityFrom(rules),
      apiKey: { _id: key.id, name: key.name },
    },
  };
}
