import type { Language } from '#common/platform/languages.ts';

/**
 * Runs in the page's head, before the first paint. It applies the saved skin and language, and
 * starts fetching that language beside the app, with the API's first answers on a first visit. It is sent as its own text, so it can use nothing
 * from outside itself.
 */
export function bootScript(languageFiles: Record<Language, string>, api: string): void {
  const root = document.documentElement;
  const wanted = navigator.languages.map((tag) => tag.slice(0, 2));
  try {
    wanted.unshift(String(JSON.parse(localStorage.getItem('offertory.language') ?? 'null')));
    if (localStorage.getItem('offertory.skin') === '"dark"') {
      root.dataset.skin = 'dark';
      document.querySelector('meta[name="theme-color"]')?.setAttribute('content', '#161412');
    }
  } catch {
    // Storage is forbidden here, so nothing was saved.
  }
  const language = (wanted.find((tag) => tag in languageFiles) ?? 'en') as Language;
  root.lang = language;
  const link = (attributes: Partial<HTMLLinkElement>): void =>
    document.head.append(Object.assign(document.createElement('link'), attributes));
  link({ rel: 'modulepreload', href: languageFiles[language] });

  if ('serviceWorker' in navigator && navigator.serviceWorker.controller) return;
  const answer = (path: string): void =>
    link({ rel: 'preload', as: 'fetch', crossOrigin: '', href: `${api}/${path}` });
  const code = /^\/give\?(?:.*&)?church=([A-Z\d-]+)(?:&|$)/u.exec(
    location.pathname + location.search,
  );
  answer('installation');
  if (code) answer(`church/verify/${code[1]}`);
}
