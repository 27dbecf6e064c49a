import type { check } from '#common/api/auth.ts';
import type { CallInput, CallOutput } from '#common/api/call.ts';
import type { updateProfile } from '#common/api/profile.ts';
import { attempt } from '#src/lib/attempt.ts';
import { changeUser } from '#src/lib/use-user.ts';
import type { Failure } from '#src/offline/exchange.ts';

export function saveProfile(
  body: CallInput<typeof updateProfile>['body'],
  then?: (answer: CallOutput<typeof updateProfile>) => unknown,
  form?: FormData,
): Promise<Failure | undefined> {
  return attempt<typeof updateProfile>(
    { method: 'PUT', path: 'auth/profile', body },
    (answer) => changeUser(answer.user).then(() => then?.(answer)),
    { form },
  );
}

/** Shows a change to the account that was made with another token than the session's. */
export function refreshUser(): Promise<Failure | undefined> {
  return attempt<typeof check>({ method: 'POST', path: 'auth/check' }, ({ user }) =>
    changeUser(user),
  );
}
