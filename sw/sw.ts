import {
  cleanupOutdatedCaches,
  createHandlerBoundToURL,
  precacheAndRoute,
  type PrecacheEntry,
} from 'workbox-precaching';
import { NavigationRoute, registerRoute } from 'workbox-routing';
import { currentOwner, loadSession } from '#src/offline/current-session.ts';
import { drainOutbox, OUTBOX_TASK, unfinishedWork } from '#src/offline/sender.ts';
import { isLanguageFile, cacheOneLanguage } from './one-language.ts';
import { openKeptForm } from './open-kept-form.ts';
import { showPushes } from './show-pushes.ts';
import { cacheStaffCode } from './staff-code.ts';

declare const self: ServiceWorkerGlobalScope;

interface SyncEvent extends ExtendableEvent {
  tag: string;
}

const NOT_THE_APP = [
  /^\/(?:api|sandbox|healthz|livez|readyz|metrics)(?:[/?]|$)/u,
  /^[^?]*\.\w+(?:\?|$)/u,
];

const files = self.__WB_MANIFEST as PrecacheEntry[];
// The manifest holds the installation's name and logo, which change without a new version.
precacheAndRoute(files.filter(({ url }) => !isLanguageFile(url) && url !== 'manifest.webmanifest'));
cacheOneLanguage(files.map(({ url }) => url).filter(isLanguageFile));
cacheStaffCode();
showPushes();
cleanupOutdatedCaches();
const openShell = createHandlerBoundToURL('/index.html');
const entry = files.find(({ url }) => url.startsWith('assets/index-'));
if (entry) openKeptForm(entry.url, openShell);
registerRoute(new NavigationRoute(openShell, { denylist: NOT_THE_APP }));

async function isVisible(): Promise<boolean> {
  const pages = await self.clients.matchAll({ type: 'window' });
  return pages.some(
    ({ visibilityState, url }) =>
      visibilityState === 'visible' &&
      !NOT_THE_APP.some((other) => other.test(new URL(url).pathname)),
  );
}

async function sendInBackground(): Promise<void> {
  await loadSession();
  const owner = currentOwner();
  await drainOutbox({ isVisible, eager: true });
  // If the session turned out to be over, its work has just been signed, and can go that way.
  if (currentOwner() !== owner) await drainOutbox({ isVisible, eager: true });
  // Rejecting is the only way to ask the browser for another try.
  if ((await unfinishedWork(false)).length > 0) throw new Error('The outbox is not empty yet');
}

self.addEventListener('sync', (event) => {
  const sync = event as SyncEvent;
  if (sync.tag === OUTBOX_TASK) sync.waitUntil(sendInBackground());
});

// A new version waits until the giver taps Update.
self.addEventListener('message', (event) => {
  if ((event.data as { type?: string } | null)?.type === 'SKIP_WAITING') void self.skipWaiting();
});
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
