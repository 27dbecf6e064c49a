import { HOUR_MS } from '#common/platform/durations.ts';
import { createSignal } from '#src/offline/signal.ts';

/** Set while a new version is waiting. Calling it switches to that version. */
export const applyUpdate = createSignal<(() => void) | null>(null);

/** Call after the first paint, so that the precache does not compete with the give form. */
export async function registerServiceWorker(): Promise<void> {
  if (!('serviceWorker' in navigator) || import.meta.env.DEV) return;
  const { Workbox } = await import('workbox-window');
  const workbox = new Workbox('/sw.js');
  const reload = (): void => location.reload();

  workbox.addEventListener('waiting', () => {
    applyUpdate.set(() => {
      workbox.addEventListener('controlling', reload);
      workbox.messageSkipWaiting();
    });
  });
  // If another tab took the update, this one carries on until its own giver taps.
  workbox.addEventListener('controlling', () => {
    if (applyUpdate.get()) applyUpdate.set(reload);
  });
  await workbox.register();

  // An installed app may stay open for weeks without a navigation.
  const look = (): void => void workbox.update().catch(() => undefined);
  setInterval(look, HOUR_MS);
  window.addEventListener('online', look);
}
