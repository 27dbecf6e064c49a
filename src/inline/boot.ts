import { preferredLanguage } from '#src/lib/preferred-language.ts';
import { readStored } from '#src/lib/web-storage.ts';

// Runs in the head of every page that has the app, before the first paint.

const root = document.documentElement;
root.dataset.script = '';
if (readStored('local', 'skin') === 'dark') {
  root.dataset.skin = 'dark';
  document.querySelector('meta[name="theme-color"]')?.setAttribute('content', '#161412');
}
// The shell has its first words in every language. The give form is in one, and loads the app itself.
if (root.dataset.rendered === undefined) {
  const language = preferredLanguage();
  root.lang = language;
  for (const link of [
    { rel: 'modulepreload', href: APP_FILES.languages[language] },
    { rel: 'preload', as: 'style', href: APP_FILES.styles },
  ])
    document.head.append(Object.assign(document.createElement('link'), link));
}
