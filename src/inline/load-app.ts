import { preferredLanguage } from '#src/lib/preferred-language.ts';
import { waitToRetry } from './retry.ts';

/** Into the browser's cache. A page never tries again a module that has failed to load, so `import` cannot do this. */
async function download(url: string): Promise<void> {
  for (let failures = 0; ; failures += 1) {
    try {
      const response = await fetch(url, { cache: failures > 0 ? 'reload' : 'default' });
      await response.blob();
      // The server has been upgraded since it sent this page, which goes on without the app.
      if (response.status === 404) return;
      if (/javascript|css/u.test(response.headers.get('content-type') ?? '')) return;
    } catch {
      // No network.
    }
    await waitToRetry(failures);
  }
}

function run(src: string): void {
  document.head.append(Object.assign(document.createElement('script'), { type: 'module', src }));
}

/** Starts the app behind the form, however long the network takes to bring it. */
export async function loadApp(): Promise<void> {
  const { entry, imports, styles, languages, sender = '' } = APP_FILES;
  const { serviceWorker } = navigator as Partial<Navigator>;
  if (!serviceWorker?.controller) {
    void download(sender).then(() => run(sender));
    const language = languages[preferredLanguage()] ?? entry;
    await Promise.all([entry, ...imports, styles, language].map(download));
  }
  run(entry);
}
