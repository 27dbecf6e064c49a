import type { ReactElement } from 'react';
import { Route, Routes } from 'react-router-dom';
import { LinkedGiftPage, SavedGiftPage } from '#src/features/gifts/gift-page.tsx';
import { GivePage } from '#src/features/give/give-page.tsx';
import { lazyScreen } from '#src/lib/lazy-screen.ts';
import { AppLayout } from './layouts/app-layout.tsx';
import { FullLayout } from './layouts/full-layout.tsx';

// The form and a gift's own screen are not lazy: the network may go between one and the other.
const WelcomePage = lazyScreen(() => import('#src/features/welcome/welcome-page.tsx'));
const FindChurchPage = lazyScreen(() => import('#src/features/churches/find-church-page.tsx'));
const GiftListPage = lazyScreen(() => import('#src/features/gifts/gift-list-page.tsx'));
const SettingsPage = lazyScreen(() => import('#src/features/settings/settings-page.tsx'));
const NotFoundPage = lazyScreen(() => import('./not-found-page.tsx'));

export function AppRoutes(): ReactElement {
  return (
    <Routes>
      <Route element={<AppLayout />}>
        <Route index element={<WelcomePage />} />
        <Route path="give" element={<GivePage withoutChurch={<FindChurchPage />} />} />
        <Route path="give/find" element={<FindChurchPage />} />
        <Route path="give/:reference" element={<LinkedGiftPage />} />
        <Route path="gifts" element={<GiftListPage />} />
        <Route path="gifts/:key" element={<SavedGiftPage />} />
        <Route path="settings" element={<SettingsPage />} />
      </Route>
      <Route element={<FullLayout />}>
        <Route path="*" element={<NotFoundPage />} />
      </Route>
    </Routes>
  );
}
