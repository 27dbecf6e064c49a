import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import type { PayableChurch } from '#common/churches/api/churches.ts';
import { whenIdle } from '#src/lib/activity.ts';
import { useInstallation } from '#src/lib/use-installation.ts';
import { FORM_CACHE, FORM_HEADER, formKey } from '#src/offline/kept-forms.ts';
import { thisMonth } from './list-months.ts';

/** `stamp` names all that the page is rendered from, so that it is fetched again only when it would differ. */
async function keepForm(code: string, language: string, stamp: string): Promise<void> {
  await whenIdle();
  const cache = await caches.open(FORM_CACHE);
  let kept = await cache.match(formKey(code));
  if (kept?.headers.get(FORM_HEADER) !== stamp) {
    // With no cookies, so that this neither chooses a language nor begins a form.
    const fresh = await fetch(`${formKey(code)}&lang=${language}`, { credentials: 'omit' });
    if (!fresh.headers.has(FORM_HEADER)) return;
    const headers = new Headers(fresh.headers);
    for (const name of ['content-encoding', 'content-length', 'vary']) headers.delete(name);
    headers.set(FORM_HEADER, stamp);
    kept = new Response(await fresh.blob(), { headers });
    await cache.put(formKey(code), kept.clone());
  }
  await cache.put(formKey(''), kept);
}

/** Keeps the server's rendering of this church's form for the next visit, with or without a network. */
export function useKeptForm(
  code: string,
  church: PayableChurch | undefined,
  refused: boolean,
): void {
  const { language } = useTranslation().i18n;
  const installation = useInstallation();
  const stamp =
    church &&
    encodeURIComponent(
      JSON.stringify([import.meta.url, language, thisMonth(), installation, church]),
    );
  useEffect(() => {
    if (!('caches' in window) || import.meta.env.DEV) return;
    // Without it the next visit starts from the app's shell, which is only slower.
    if (refused) caches.delete(FORM_CACHE).catch(() => undefined);
    else if (stamp) keepForm(code, language, stamp).catch(() => undefined);
  }, [code, language, stamp, refused]);
}
