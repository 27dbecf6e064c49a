import type { ComponentType } from 'react';
import { lazyScreen } from '#src/lib/lazy-screen.ts';

interface StaffChunk {
  default: ComponentType;
  loadTexts: () => Promise<void>;
}

async function withTexts(loading: Promise<StaffChunk>): Promise<StaffChunk> {
  const chunk = await loading;
  await chunk.loadTexts();
  return chunk;
}

export const loadChurch = (): Promise<StaffChunk> =>
  withTexts(import('#src/church/church-routes.tsx'));

export const ChurchScreens = lazyScreen(loadChurch);
export const Onboarding = lazyScreen(() =>
  withTexts(import('#src/church/onboarding/onboarding-page.tsx')),
);
export const AdminScreens = lazyScreen(() => withTexts(import('#src/admin/admin-routes.tsx')));
