import { check } from '#common/identity/api/auth.ts';
import { updateProfile } from '#common/identity/api/profile.ts';
import type { CallInput, CallOutput } from '#common/platform/api/call.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { changeUser } from '#src/lib/use-session.ts';
import type { Failure } from '#src/offline/exchange.ts';

export function saveProfile(
  body: CallInput<typeof updateProfile>['body'],
  then?: (answer: CallOutput<typeof updateProfile>) => unknown,
  form?: FormData,
): Promise<Failure | undefined> {
  return runMutation(
    { call: updateProfile, body },
    (answer) => changeUser(answer.user).then(() => then?.(answer)),
    { form },
  );
}

/** Shows a change to the account that was made with another token than the session's. */
export function refreshUser(): Promise<Failure | undefined> {
  return runMutation({ call: check }, ({ user }) => changeUser(user));
}
