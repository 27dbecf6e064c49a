import { liveQuery } from 'dexie';
import { clamp, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { currentOwner, session } from './current-session.ts';
import { database, type OutboxEntry } from './database.ts';
import { reachable } from './exchange.ts';
import { drainOutbox, abortStatusCheck, OUTBOX_TASK, unfinishedWork } from './sender.ts';

const AFTER_STORAGE_ERROR_MS = 5 * SECOND_MS;

interface BackgroundSync {
  sync?: { register(tag: string): Promise<void> };
}

function isVisible(): boolean {
  return document.visibilityState === 'visible';
}

/** An extra that only Chromium has, and that a setting can turn off: it sends with the page closed. */
async function askForBackgroundSync(): Promise<void> {
  if (!('serviceWorker' in navigator)) return;
  const registration = (await navigator.serviceWorker.ready) as BackgroundSync;
  await registration.sync?.register(OUTBOX_TASK).catch(() => undefined);
}

/** Drains the outbox from this page: on start, a tap, focus, `online` and a timer. */
export function startOutboxSender(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let running = false;
  let eagerNext = false;
  let wishes = '';

  function runIn(waitMs: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => void run(), clamp(waitMs, 0, MINUTE_MS));
  }

  async function schedule(): Promise<void> {
    const [next] = await unfinishedWork(isVisible());
    if (eagerNext) runIn(0);
    else if (next?.dueAt !== undefined) runIn(next.dueAt - Date.now());
  }

  async function run(): Promise<void> {
    if (running) return;
    running = true;
    const eager = eagerNext;
    eagerNext = false;
    try {
      await drainOutbox({ isVisible, eager, mayHold: true });
      await schedule();
    } catch {
      runIn(AFTER_STORAGE_ERROR_MS);
    } finally {
      running = false;
    }
  }

  function tryNow(): void {
    eagerNext = true;
    runIn(0);
  }

  function onChange(entries: OutboxEntry[]): void {
    const before = wishes;
    wishes = entries
      .flatMap(({ wish, key, revision }) => (wish ? [`${key}:${revision}`] : []))
      .join();
    if (wishes !== '' && wishes !== before) {
      abortStatusCheck();
      void askForBackgroundSync();
    }
    const dueAt = entries.find((entry) => isVisible() || entry.wish)?.dueAt;
    if (dueAt !== undefined && !eagerNext) runIn(dueAt - Date.now());
  }

  // This sees a tap in any tab, and whatever the service worker did.
  const watch = (): unknown =>
    liveQuery(() => unfinishedWork(true)).subscribe({ next: onChange, error: () => undefined });
  watch();
  database.subscribe(watch);
  window.addEventListener('online', tryNow);
  window.addEventListener('focus', tryNow);
  document.addEventListener('visibilitychange', () => {
    if (isVisible()) tryNow();
  });
  let owner = currentOwner();
  session.subscribe(() => {
    if (owner !== currentOwner()) tryNow();
    owner = currentOwner();
  });
  reachable.subscribe(() => {
    // Not for the sender's own requests: one that passes and one that fails would spin it.
    if (reachable.get() && !running) tryNow();
  });
  tryNow();
}
