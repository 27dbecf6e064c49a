import { registerRoute } from 'workbox-routing';
import { pickLanguage } from '#common/platform/languages.ts';
import { readStoredLanguage } from '#src/offline/language-store.ts';
import { cacheFirst } from './cache-first.ts';

declare const self: ServiceWorkerGlobalScope;

const CACHE = 'offertory-languages';

export function isLanguageFile(url: string): boolean {
  return /(?:^|\/)assets\/locale-[a-z]{2}-/u.test(url);
}

/** Precaches the giver's language alone. Another is fetched when it is chosen, and then kept too. */
export function cacheOneLanguage(paths: string[]): void {
  const urls = paths.map((path) => new URL(path, self.location.href).href);

  async function install(): Promise<void> {
    const language = (await readStoredLanguage()) ?? pickLanguage(navigator.languages);
    const own = urls.filter((url) => url.includes(`/locale-${language}-`));
    await Promise.all(own.map((url) => cacheFirst(CACHE, url)));
  }

  async function dropOlderVersions(): Promise<void> {
    const cache = await caches.open(CACHE);
    const outdated = (await cache.keys()).filter((request) => !urls.includes(request.url));
    await Promise.all(outdated.map((request) => cache.delete(request, { ignoreVary: true })));
  }

  self.addEventListener('install', (event) => event.waitUntil(install()));
  self.addEventListener('activate', (event) => event.waitUntil(dropOlderVersions()));
  registerRoute(
    ({ url }) => urls.includes(url.href),
    ({ url }) => cacheFirst(CACHE, url.href),
  );
}
