import type { ComponentType } from 'react';
import { lazyScreen } from '#src/lib/lazy-screen.ts';

interface StaffChunk<Props = object> {
  default: ComponentType<Props>;
  loadTexts: () => Promise<void>;
}

async function withTexts<Props>(loading: Promise<StaffChunk<Props>>): Promise<StaffChunk<Props>> {
  const chunk = await loading;
  await chunk.loadTexts();
  return chunk;
}

const loadChurch = (): Promise<StaffChunk> => withTexts(import('#src/church/church-routes.tsx'));

/** Has the service worker keep the church's screens, so that they open with no network. */
export async function cacheChurchScreens(): Promise<void> {
  await loadChurch();
  const { serviceWorker } = navigator;
  if (!serviceWorker.controller) {
    await new Promise((resolve) =>
      serviceWorker.addEventListener('controllerchange', resolve, { once: true }),
    );
  }
  // It keeps what passes through it, and on a first visit these came before it was there.
  const scripts = performance
    .getEntriesByType('resource')
    .filter(({ name }) => /\/assets\/.*\.js$/u.test(name));
  await Promise.all(scripts.map(({ name }) => fetch(name)));
}

export const ChurchScreens = lazyScreen(loadChurch);
export const Onboarding = lazyScreen(() =>
  withTexts(import('#src/church/churches/onboarding/onboarding-page.tsx')),
);
export const AdminScreens = lazyScreen(() => withTexts(import('#src/admin/admin-routes.tsx')));

export const ConsoleFrame = lazyScreen(() =>
  withTexts(import('#src/admin/console/frame/console-frame.tsx')),
);
