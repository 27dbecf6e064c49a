import type { LocalContext } from '../context.ts';
import type { Caller, SignedInCaller } from '../http/route.ts';
import { endSession } from '../modules/auth/end-session.ts';
import { identify } from '../modules/auth/sessions.ts';
import { signIn } from '../modules/auth/sign-in.ts';
import { postMessage } from '../modules/support/write-tickets.ts';
import { DEMO_PASSWORD } from './logins.ts';

async function actAs<Result>(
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

/** One ticket that has been answered, and one that is waiting. */
export async function seedTickets(ctx: LocalContext, caller: Caller): Promise<void> {
  const open = (role: string, subject: string, message: string): Promise<{ _id: string }> =>
    actAs(ctx, role, caller, (author) =>
      postMessage(ctx, { to: { subject }, message }, [], author),
    );

  const { _id: id } = await open(
    'member',
    'No SMS receipt on Sunday',
    'The app says that my gift was received, but no SMS came.',
  );
  const message =
    'Your gift did arrive. Receipts now go to your email address, since you confirmed one.';
  await actAs(ctx, 'admin', caller, (admin) =>
    postMessage(ctx, { to: { id }, message, fromSupport: true }, [], admin),
  );
  await open(
    'pending',
    'How long does approval take?',
    'We would like to begin before our harvest Sunday.',
  );
}
