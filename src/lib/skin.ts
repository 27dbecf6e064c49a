import { createSignal } from '#src/offline/signal.ts';
import { writeStored } from './web-storage.ts';

export const SKINS = ['light', 'dark'] as const;
type Skin = (typeof SKINS)[number];

const root = document.documentElement;

/** The page's own script applies the saved skin before the first paint. */
export const skin = createSignal<Skin>(root.dataset.skin === 'dark' ? 'dark' : 'light');

export function chooseSkin(chosen: Skin): void {
  root.dataset.skin = chosen;
  const colour = getComputedStyle(root).backgroundColor;
  document.querySelector('meta[name="theme-color"]')?.setAttribute('content', colour);
  writeStored('local', 'skin', chosen);
  skin.set(chosen);
}
