import { registerRoute } from 'workbox-routing';
import { cacheFirst } from './cache-first.ts';

declare const self: ServiceWorkerGlobalScope;

const CACHE = 'offertory-staff';

/** Staff screens are never precached, but are kept once fetched. Register this after the other routes. */
export function cacheStaffCode(): void {
  self.addEventListener('activate', (event) => event.waitUntil(caches.delete(CACHE)));
  registerRoute(
    ({ url, sameOrigin }) => sameOrigin && /^\/assets\/.*\.js$/u.test(url.pathname),
    ({ url }) => cacheFirst(CACHE, url.href),
  );
}
