import type { createHandlerBoundToURL } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import { FORM_CACHE, formKey } from '#src/offline/kept-forms.ts';

type Handler = ReturnType<typeof createHandlerBoundToURL>;

/** A page that another version rendered names files that this one does not have. */
async function findKeptForm(url: URL, entryFile: string): Promise<Response | undefined> {
  const key = formKey(url.searchParams.get('church') ?? '');
  const kept = await caches.match(key, { cacheName: FORM_CACHE });
  return (await kept?.clone().text())?.includes(entryFile) ? kept : undefined;
}

/** Opens the give form as the server rendered it, if the app has kept that. Register it before the shell's route. */
export function openKeptForm(entryFile: string, openShell: Handler): void {
  registerRoute(
    ({ request, url }) => request.mode === 'navigate' && url.pathname === '/give',
    async (options) =>
      (await findKeptForm(options.url, entryFile).catch(() => undefined)) ?? openShell(options),
  );
}
