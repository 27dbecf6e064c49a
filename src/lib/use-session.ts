import { useState } from 'react';
import type { TokenCheck, User } from '#common/identity/api/user.ts';
import { session } from '#src/offline/current-session.ts';
import { changeSession } from '#src/offline/session.ts';
import { useSignal } from './use-signal.ts';

/** For screens that the guards show only to a signed-in user. */
export function useSession(): TokenCheck {
  // A sign-out reaches this just before it removes the screen.
  const [atFirst] = useState(session.get);
  const check = useSignal(session) ?? atFirst;
  if (!check) throw new Error('This screen needs a signed-in user');
  return check;
}

/** Shows a change at once, without waiting for the next token check. */
export function changeUser(changes: Partial<User>): Promise<void> {
  return changeSession(
    (current) =>
      current && {
        ...current,
        check: { ...current.check, user: { ...current.check.user, ...changes } },
      },
  );
}
