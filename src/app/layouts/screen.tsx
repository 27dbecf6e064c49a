import { Suspense, useEffect, useRef, type ReactElement } from 'react';
import { NavigationType, Outlet, useLocation, useNavigationType } from 'react-router-dom';
import { Skeleton } from '#src/components/skeleton.tsx';
import { ScreenBoundary } from '../screen-boundary.tsx';
import { StorageNotice } from '../storage-notice.tsx';
import { UpdatePrompt } from '../update-prompt.tsx';

/** Outside the component, which is mounted afresh between a guest's screens and a member's. */
const shown: { path?: string } = {};

/** The current screen. A new one starts at its top, for the eye and for a screen reader. */
export function Screen({ className }: { className: string }): ReactElement {
  const { pathname } = useLocation();
  const wentForward = useNavigationType() !== NavigationType.Pop;
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    const before = shown.path;
    shown.path = pathname;
    if (before === undefined || before === pathname) return;
    if (wentForward) window.scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [pathname, wentForward]);
  return (
    <main
      id="main"
      ref={main}
      tabIndex={-1}
      className={`mx-auto flex w-full flex-col px-4 outline-none ${className}`}
    >
      <UpdatePrompt />
      <StorageNotice />
      <ScreenBoundary key={pathname}>
        <Suspense fallback={<Skeleton />}>
          <Outlet />
        </Suspense>
      </ScreenBoundary>
    </main>
  );
}
