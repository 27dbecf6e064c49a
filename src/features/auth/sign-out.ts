import { useCallback } from 'react';
import { useNavigate } from 'react-router-dom';
import { sendAbandoned } from '#src/lib/abandoned-sessions.ts';
import { changeSession, session } from '#src/offline/session.ts';
import { forgetDetails, readHabits } from '../give/gift-draft.ts';
import { clearSteps } from './step-token.ts';
import { rememberWanted } from './wanted-page.ts';

/** Works with no network: the tokens and the user's data go at once, and the server is told when it can be. */
export async function signOut(): Promise<void> {
  const id = session.get()?.session._id;
  if (id === undefined) return;
  forgetDetails({ churchCode: readHabits().churchCode });
  void sendAbandoned(id);
  await clearSteps();
  await changeSession(() => null);
}

export function useSignOut(): () => void {
  const navigate = useNavigate();
  return useCallback(() => {
    const { pathname, search } = location;
    void signOut().then(() => {
      rememberWanted(pathname + search);
      return navigate('/auth/login');
    });
  }, [navigate]);
}
