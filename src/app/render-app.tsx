import { startTransition } from 'react';
import { createRoot, hydrateRoot } from 'react-dom/client';
import { verifyChurch } from '#common/churches/api/churches.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { readFormPage, type FormPage } from '#src/features/giving/give/form-page.ts';
import { churchCodeFor } from '#src/features/giving/give/gift-draft.ts';
import { withProgressBar } from '#src/lib/activity.ts';
import { api } from '#src/lib/api.ts';
import { currentLanguage } from '#src/lib/i18n.ts';
import { store } from '#src/lib/store.ts';
import { GUEST, session } from '#src/offline/current-session.ts';
import { urlOf } from '#src/offline/exchange.ts';
import { readCached, writeCached } from '#src/offline/query-cache.ts';
import { loadAccountParts } from './account-parts.tsx';
import { App } from './app.tsx';
import { seedQueries } from './seed-queries.ts';
import href from '#src/more.css?url';

const GUEST_SCREEN = /^\/(?:give|gifts|settings|$)/u;

/** The page carries only the styles of what the server renders. */
export function loadStyles(): Promise<unknown> {
  return new Promise((done) => {
    const link = { rel: 'stylesheet', href, onload: done, onerror: done };
    document.head.append(Object.assign(document.createElement('link'), link));
  });
}

/** The church goes into the device's cache too, since the network may go before it is fetched. */
async function takeInPage(page: FormPage): Promise<void> {
  const url = urlOf({ call: verifyChurch, params: { id: page.church.code } });
  const kept = await readCached(GUEST, url);
  const fetchedAt = kept?.fetchedAt ?? Date.now();
  if (!kept) await writeCached({ owner: GUEST, url, data: page.church, fetchedAt });
  store.dispatch(seedQueries(page, fetchedAt));
}

/** Its name and banner would move the screen if they came later, so they are given a second to come. */
function readInstallation(): Promise<unknown> {
  return Promise.race([
    store.dispatch(api.endpoints.installation.initiate(undefined, { subscribe: false })),
    new Promise((resolve) => setTimeout(resolve, SECOND_MS)),
  ]);
}

/** The server renders a guest's form. For a member, or another language or church, it is drawn afresh. */
function matchesApp(page: FormPage): boolean {
  const code = churchCodeFor(new URLSearchParams(location.search));
  return !session.get() && page.language === currentLanguage() && page.church.code === code;
}

/** Call it once the session and language are loaded. */
export async function renderApp(): Promise<void> {
  const page = readFormPage();
  const needsAccount = session.get() !== null || !GUEST_SCREEN.test(location.pathname);
  // What the page shows is a better sight than the blank of a screen whose code is on its way.
  const account = needsAccount ? withProgressBar(loadAccountParts()) : undefined;
  // The end of a session empties the store, so the page's data goes in after it.
  if (page) await account?.then((parts) => parts.endLapsedSession()).catch(() => undefined);
  await Promise.allSettled([page ? takeInPage(page) : readInstallation(), account]);
  const root = document.querySelector('#root') ?? document.body;
  // As a transition, it is drawn in short slices and never holds up a touch.
  startTransition(() => {
    if (page && matchesApp(page)) hydrateRoot(root, <App page={page} />);
    else createRoot(root).render(<App page={page} />);
  });
}
