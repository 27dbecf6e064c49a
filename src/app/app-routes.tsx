import { Suspense, type ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { LinkedGiftPage, SavedGiftPage } from '#src/features/giving/gifts/gift-page.tsx';
import { GivePage } from '#src/features/giving/give/give-page.tsx';
import { lazyScreen } from '#src/lib/lazy-screen.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { session } from '#src/offline/current-session.ts';
import { AccountRoutes, Guarded } from './account-parts.tsx';
import { AppLayout } from './layouts/app-layout.tsx';
import { ScreenBoundary } from './screen-boundary.tsx';

const WelcomePage = lazyScreen(() => import('#src/features/giving/welcome/welcome-page.tsx'));
const FindChurchPage = lazyScreen(() => import('#src/features/churches/find-church-page.tsx'));
const GiftListPage = lazyScreen(() => import('#src/features/giving/gifts/gift-list-page.tsx'));
const SettingsPage = lazyScreen(() => import('#src/features/console/settings/settings-page.tsx'));

export function AppRoutes(): ReactElement {
  const userId = useSignal(session)?.user._id;
  return (
    <ScreenBoundary>
      <Suspense>
        <Routes>
          <Route element={userId === undefined ? undefined : <Guarded />}>
            <Route element={<AppLayout />}>
              <Route index element={<WelcomePage />} />
              <Route path="give" element={<GivePage withoutChurch={<FindChurchPage />} />} />
              <Route path="give/find" element={<FindChurchPage />} />
              <Route path="give/:reference" element={<LinkedGiftPage />} />
              <Route path="gifts" element={<GiftListPage />} />
              <Route path="gifts/:key" element={<SavedGiftPage />} />
              <Route path="settings" element={<SettingsPage />} />
            </Route>
            <Route path="*" element={<AccountRoutes />} />
          </Route>
        </Routes>
      </Suspense>
    </ScreenBoundary>
  );
}
