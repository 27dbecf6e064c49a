import { abilityFrom } from '#common/access/ability.ts';
import type { LocalContext } from '../context.ts';
import type { SignedInCaller } from '../http/route.ts';
import { findOwner } from '../modules/accounts/account-store.ts';
import { describeUser } from '../modules/auth/describe-user.ts';
import { readPublicSettings } from '../modules/installation/settings.ts';

/** From the range that is reserved for documentation. */
export const DEMO_CALLER = { address: '192.0.2.1', language: 'en' } as const;

/** One of the demo's logins as a caller, with no session, and without the cost of checking a password. */
export async function callerFor(ctx: LocalContext, role: string): Promise<SignedInCaller> {
  const account = await findOwner(ctx.db, { channel: 'email', recipient: `${role}@example.org` });
  if (!account) throw new Error(`The demo has no ${role}`);
  const settings = await readPublicSettings(ctx.db);
  const user = await describeUser(ctx, account.id, settings);
  const session = { _id: ctx.ids.uuid(), keep_signed_in: false };
  return {
    ...DEMO_CALLER,
    principal: {
      user,
      personId: account.personId,
      settings,
      session,
      ability: abilityFrom(user.ability),
    },
  };
}

export async function actAs<Result>(
  ctx: LocalContext,
  role: string,
  work: (caller: SignedInCaller) => Promise<Result>,
): Promise<Result> {
  return work(await callerFor(ctx, role));
}
