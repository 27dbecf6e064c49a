import type { Language } from '../../common/languages.ts';

/**
 * Runs in the page's head, before the first paint. It applies the saved skin and language, and
 * starts fetching that language beside the app. It is sent as its own text, so it can use nothing
 * from outside itself.
 */
export function bootScript(languageFiles: Record<Language, string>): void {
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
  const link = { rel: 'modulepreload', href: languageFiles[language] };
  document.head.append(Object.assign(document.createElement('link'), link));
}
