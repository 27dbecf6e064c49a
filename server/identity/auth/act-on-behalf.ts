import { abilityFrom } from '#common/identity/access/ability.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Caller, SignedInCaller } from '#server/platform/http/route.ts';
import { readPublicSettings } from '#server/platform/installation/settings.ts';
import { getAccount } from '../core/account-store.ts';
import { describeUser } from './describe-user.ts';

/** An account as a caller with no session, for work that goes on after its request. Null unless it is active. */
export async function callerOnBehalf(
  ctx: LocalContext,
  accountId: string,
  from: Pick<Caller, 'address' | 'language'>,
): Promise<SignedInCaller | null> {
  const { status, personId } = await getAccount(ctx.db, accountId);
  if (status !== 'active') return null;
  const settings = await readPublicSettings(ctx.db);
  const user = await describeUser(ctx, accountId, settings);
  const session = { _id: ctx.ids.uuid(), keep_signed_in: false };
  return {
    address: from.address,
    language: from.language,
    principal: { user, personId, settings, session, ability: abilityFrom(user.ability) },
  };
}
