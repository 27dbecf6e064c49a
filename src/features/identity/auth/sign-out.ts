import { leaveUsersLanguage } from '#src/features/platform/settings/account-language.ts';
import { reportEndedSessions } from '#src/lib/abandoned-sessions.ts';
import { forgetDrafts } from '#src/lib/draft-store.ts';
import { writeStored } from '#src/lib/web-storage.ts';
import { session } from '#src/offline/current-session.ts';
import { changeSession } from '#src/offline/session.ts';
import { createSignal } from '#src/offline/signal.ts';
import { forgetPush } from '../notifications/push.ts';
import { saveReturnPath } from './return-path.ts';
import { clearSteps } from './step-token.ts';

/** `lapsed` is idleness that is found only when the app is opened again. */
type Cause = 'chosen' | 'idle' | 'lapsed' | 'ended';

let cause: Cause = 'ended';

/** Why the sign-in page is being shown, if that was not the user's own doing. */
export const signInNotice = createSignal<'idle' | 'ended' | 'step_ended' | null>(null);

/** Works with no network: the tokens and the user's data go at once, and the server is told when it can be. */
export async function endSession(why: Cause = 'chosen'): Promise<void> {
  const id = session.get()?.session._id;
  if (id === undefined) return;
  cause = why;
  await clearSteps();
  await changeSession(() => null);
  // Only now is it known whether the session has left signed work behind.
  void reportEndedSessions(id);
}

export function signOut(): void {
  void endSession();
}

/**
 * However a session ends, here, in another tab or on the server, its page is left before anything
 * is drawn for whoever comes next. A receipt's address would otherwise be opened again as theirs.
 */
export function leavePageWithSession(forgetGiver: () => void): void {
  let owner = session.get()?.user._id;
  session.subscribe(() => {
    const leaving = owner;
    owner = session.get()?.user._id;
    if (leaving === owner) return;
    if (leaving === undefined) {
      cause = 'ended';
      signInNotice.set(null);
      return;
    }
    leaveUsersLanguage().catch(() => undefined);
    if (cause === 'chosen') forgetDrafts();
    forgetPush().catch(() => undefined);
    forgetGiver();
    writeStored('local', 'count-entry', null);
    const { pathname, search } = location;
    // Someone who has just scanned a church's code came to give, which needs no account.
    if (cause === 'lapsed' && pathname === '/give') return;
    saveReturnPath(pathname + search, leaving);
    if (cause !== 'chosen') signInNotice.set(cause === 'ended' ? 'ended' : 'idle');
    history.replaceState(null, '', '/auth/login');
    scrollTo(0, 0);
  });
}
