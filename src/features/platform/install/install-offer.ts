import { createSignal } from '#src/offline/signal.ts';

interface InstallEvent extends Event {
  prompt(): Promise<unknown>;
}

/** Set while the browser is willing to install the app. Calling it shows the browser's prompt. */
export const installOffer = createSignal<(() => void) | null>(null);

/** Call at start: the browser makes its offer once, and early. */
export function catchInstallOffer(): void {
  window.addEventListener('beforeinstallprompt', (event) => {
    event.preventDefault();
    installOffer.set(() => {
      installOffer.set(null);
      void (event as InstallEvent).prompt();
    });
  });
  window.addEventListener('appinstalled', () => installOffer.set(null));
}

/** iOS makes no offer: its owner must be shown the way. An iPad calls itself a Mac. */
export function needsInstallInstructions(): boolean {
  const { userAgent, maxTouchPoints } = navigator;
  const ios =
    /iPhone|iPad|iPod/u.test(userAgent) || (userAgent.includes('Macintosh') && maxTouchPoints > 1);
  return ios && !matchMedia('(display-mode: standalone)').matches;
}
