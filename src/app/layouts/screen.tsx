import { Sparkles, TriangleAlert } from 'lucide-react';
import { Suspense, useEffect, useRef, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { NavigationType, Outlet, useLocation, useMatch, useNavigationType } from 'react-router-dom';
import { Button } from '#src/components/button.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { useSignal } from '#src/lib/use-signal.ts';
import { useStorageUnavailable } from '#src/lib/use-storage-state.ts';
import { ScreenBoundary } from '../screen-boundary.tsx';
import { applyUpdate } from '../service-worker.ts';

/** Outside the component, which is mounted afresh between a guest's screens and a member's. */
const shown: { path?: string } = {};

/** Never shown on a gift's own screen, where a payment may be under way. */
function UpdatePrompt(): ReactElement | null {
  const { t } = useTranslation();
  const apply = useSignal(applyUpdate);
  const onGiftScreen = [useMatch('/gifts/:key'), useMatch('/give/:reference')].some(Boolean);
  if (!apply || onGiftScreen) return null;
  return (
    <div className="card mb-4 flex items-center gap-2.5 py-1 pr-1 pl-3 text-sm print:hidden">
      <Sparkles className="size-5 shrink-0 text-accent" />
      <output className="grow">{t('shell.update_ready')}</output>
      <Button look="quiet" onClick={apply}>
        {t('shell.update')}
      </Button>
    </div>
  );
}

function StorageNotice(): ReactElement | null {
  const { t } = useTranslation();
  if (!useStorageUnavailable()) return null;
  return (
    <div className="mb-4 print:hidden">
      <Notice tone="waiting" icon={TriangleAlert}>
        {t('shell.offline_off')}
      </Notice>
    </div>
  );
}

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
