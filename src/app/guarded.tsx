import { useEffect, type ReactElement } from 'react';
import { Outlet, useLocation, useNavigate } from 'react-router-dom';
import { readReturnPath, saveReturnPath } from '#src/features/identity/auth/return-path.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { session } from '#src/offline/current-session.ts';
import { resolveAccess } from './guards.ts';
import { pageAt } from './pages.ts';
import { SignedIn } from './session/signed-in.tsx';

/** While a screen's code loads, the address is ahead of what is shown, and is the page that is wanted. */
function pendingPath(): string | undefined {
  const { pathname, search } = window.location;
  const verdict = resolveAccess({ pathname, check: session.get(), wanted: null });
  return verdict !== 'stay' && verdict.remember ? pathname + search : undefined;
}

/** Shows the page only if the guards let it be, so that its code is not even fetched otherwise. */
export function Guarded(): ReactElement | null {
  const { pathname, search } = useLocation();
  const navigate = useNavigate();
  const check = useSignal(session);
  const here = pathname + search;
  const verdict = resolveAccess({ pathname, check, wanted: readReturnPath() });
  const { to, remember } = verdict === 'stay' ? { to: undefined, remember: false } : verdict;
  const signedIn = check !== null;
  // The wanted page is kept only across the pages that stand between someone and it.
  const { gate, passes } = pageAt(pathname).page;
  const onTheWay = (gate ?? passes) !== undefined;

  useEffect(() => {
    if (remember) saveReturnPath(pendingPath() ?? here);
    if (to !== undefined) void navigate(to, { replace: true });
    else if (signedIn && (readReturnPath() === here || !onTheWay)) saveReturnPath(null);
  }, [to, remember, here, signedIn, onTheWay, navigate]);

  const page = to === undefined ? <Outlet /> : null;
  return check ? (
    <SignedIn check={check} arrived={to === undefined}>
      {page}
    </SignedIn>
  ) : (
    page
  );
}
