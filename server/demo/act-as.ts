import type { LocalContext } from '../context.ts';
import type { Caller, SignedInCaller } from '../http/route.ts';
import { endSession } from '../modules/auth/end-session.ts';
import { identify } from '../modules/auth/sessions.ts';
import { signIn } from '../modules/auth/sign-in.ts';
import { DEMO_PASSWORD } from './logins.ts';

/** Signs in as one of the demo's logins for the length of some work. */
export async function actAs<Result>(
  ctx: LocalContext,
  role: string,
  caller: Caller,
  work: (caller: SignedInCaller) => Promise<Result>,
): Promise<Result> {
  const credentials = {
    username: `${role}@example.org`,
    password: DEMO_PASSWORD,
    keep_signed_in: false,
  };
  const answer = await signIn(ctx, credentials, caller);
  const principal = 'access_token' in answer ? await identify(ctx, answer.access_token) : undefined;
  if (!principal) throw new Error(`The demo's ${role} could not sign in`);
  const result = await work({ ...caller, principal });
  await endSession(ctx, principal.session._id, caller);
  return result;
}
