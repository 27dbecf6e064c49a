import { churchesApi } from '#src/features/churches/churches-api.ts';
import { churchCodeFor } from '#src/features/giving/give/gift-draft.ts';
import { withProgressBar } from '#src/lib/activity.ts';
import { api } from '#src/lib/api.ts';
import { store } from '#src/lib/store.ts';
import { session } from '#src/offline/session.ts';
import { loadAccountParts } from './account-parts.tsx';

const GUEST_SCREEN = /^\/(?:give|gifts|settings|$)/u;
const MOST_WAIT_MS = 1000;

/** Gives up after a moment, since each screen can also say for itself that it is loading or failed. */
function waitBriefly(work: Promise<unknown>[]): Promise<unknown> {
  return Promise.race([
    Promise.allSettled(work),
    new Promise((resolve) => setTimeout(resolve, MOST_WAIT_MS)),
  ]);
}

/** Reads what the first screen shows before it is drawn, so that a slow phone draws it only once. */
export function prefetchFirstScreen(): Promise<unknown> {
  const once = { subscribe: false };
  const code = location.pathname === '/give' && churchCodeFor(new URLSearchParams(location.search));
  return waitBriefly([
    store.dispatch(api.endpoints.installation.initiate(undefined, once)),
    ...(code ? [store.dispatch(churchesApi.endpoints.church.initiate(code, once))] : []),
  ]);
}

/** The page's own placeholder is a better sight than the blank of a screen whose code is on its way. */
export async function preloadFirstScreenCode(): Promise<void> {
  if (session.get()) setTimeout(() => new Worker(new URL('warm-dates.ts', import.meta.url)));
  if (session.get() || !GUEST_SCREEN.test(location.pathname))
    await waitBriefly([withProgressBar(loadAccountParts())]);
}
