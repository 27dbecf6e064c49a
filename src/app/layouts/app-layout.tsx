import { CloudOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { useSignal } from '#src/lib/use-signal.ts';
import { reachable } from '#src/offline/exchange.ts';
import { Brand, DemoBanner } from './brand.tsx';
import { Navigation } from './navigation.tsx';
import { Screen } from './screen.tsx';

export function AppLayout(): ReactElement {
  const { t } = useTranslation();
  const online = useSignal(reachable);
  return (
    <div className="group/layout flex min-h-dvh flex-col lg:pl-64">
      <DemoBanner />
      <header className="flex items-center justify-between gap-3 border-line px-4 lg:fixed lg:inset-y-0 lg:left-0 lg:w-64 lg:flex-col lg:items-stretch lg:justify-start lg:border-r lg:bg-card lg:py-4">
        <a
          href="#main"
          className="fixed top-2 left-2 z-50 rounded-xl bg-card p-3 not-focus:sr-only"
        >
          {t('shell.skip')}
        </a>
        <Link
          to="/"
          className="flex min-h-12 min-w-0 items-center max-lg:group-has-data-own-brand/layout:hidden lg:px-3"
        >
          <Brand />
        </Link>
        <Navigation />
        <output className="shrink-0 max-lg:ml-auto lg:mt-auto print:hidden">
          {!online && (
            <span className="flex items-center gap-1.5 rounded-full bg-well px-3 py-1.5 text-sm font-medium text-soft">
              <CloudOff className="size-4" />
              {t('shell.offline')}
            </span>
          )}
        </output>
      </header>
      <Screen className="max-w-lg grow pt-1 pb-[calc(var(--tabs)+1rem)] lg:pt-8 lg:pb-20 lg:has-data-wide:max-w-7xl lg:has-data-wide:px-8" />
    </div>
  );
}
