import { callerOnBehalf } from '#server/identity/auth/sessions.ts';
import { findOwner } from '#server/identity/core/account-store.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';

/** From the range that is reserved for documentation. */
export const DEMO_CALLER = { address: '192.0.2.1', language: 'en' } as const;

/** One of the demo's logins as a caller, with no session, and without the cost of checking a password. */
export async function callerFor(ctx: LocalContext, role: string): Promise<SignedInCaller> {
  const account = await findOwner(ctx.db, { channel: 'email', recipient: `${role}@example.org` });
  const caller = account && (await callerOnBehalf(ctx, account.id, DEMO_CALLER));
  if (!caller) throw new Error(`The demo has no ${role}`);
  return caller;
}

export async function actAs<Result>(
  ctx: LocalContext,
  role: string,
  work: (caller: SignedInCaller) => Promise<Result>,
): Promise<Result> {
  return work(await callerFor(ctx, role));
}
