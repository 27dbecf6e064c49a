import { cpus } from 'node:os';
import type { Browser, Page } from '@playwright/test';
import type { Transaction } from '#common/giving/api/member.ts';
import { newPage, PHONE, signIn, withBrowser, withDemo } from '../scripts/screens/demo-browser.ts';
import { percentile } from './support/percentile.ts';

// Opens and scrolls a member's home from the device's store, offline, on a slowed processor.

const STORED = 2000;
const SLOWDOWN = 4;
const OPENINGS = 5;
const SCROLL_PX_PER_FRAME = 60;
const FRAME_MS = 1000 / 60;

/** Repeats the demo member's gifts back through time, three a day. */
function storeMany(page: Page): Promise<void> {
  return page.evaluate(async (count) => {
    const opening = indexedDB.open('offertory');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const store = opening.result.transaction('queries', 'readwrite').objectStore('queries');
    const reading = store.getAll();
    await new Promise((resolve) => reading.addEventListener('success', resolve));
    const kept = (reading.result as { url: string; data: { rows: Transaction[] } }[]).find(
      ({ url }) => url === 'history',
    );
    if (!kept) throw new Error('No history is stored');
    const { rows } = kept.data;
    kept.data.rows = Array.from({ length: count }, (_, index) => ({
      ...structuredClone(rows[index % rows.length] as Transaction),
      _id: crypto.randomUUID(),
      gift_day: new Date(Date.now() - index * 8 * 3_600_000).toISOString().slice(0, 10),
    }));
    store.put(kept);
    await new Promise((resolve) => store.transaction.addEventListener('complete', resolve));
  }, STORED);
}

async function openingMs(page: Page): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < OPENINGS; run += 1) {
    await page.goto('/home', { waitUntil: 'commit' });
    const drawn = await page.waitForFunction(
      () => document.querySelector('#gifts ~ section li')?.checkVisibility() && performance.now(),
    );
    times.push(Number(await drawn.jsonValue()));
  }
  return percentile(times, 0.5);
}

/** The time of each frame of a scroll from the first gift to the last. */
function scrollFrames(page: Page): Promise<number[]> {
  return page.evaluate(
    async ([step = 0, count = 0]) => {
      const frames: number[] = [];
      const rows = document.querySelector('#gifts')?.parentElement?.getElementsByTagName('li');
      const allDrawn = (): boolean => (rows?.length ?? 0) >= count;
      let last = await new Promise<number>(requestAnimationFrame);
      while (!allDrawn()) {
        scrollBy(0, step);
        const now = await new Promise<number>(requestAnimationFrame);
        frames.push(now - last);
        last = now;
      }
      return frames;
    },
    [SCROLL_PX_PER_FRAME, STORED],
  );
}

async function measure(browser: Browser, baseURL: string): Promise<void> {
  const context = await browser.newContext({ baseURL, viewport: PHONE, locale: 'en' });
  const page = await newPage(context);
  await signIn(page, 'member');
  await page.locator('#gifts').waitFor();
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  await context.setOffline(true);
  await (
    await context.newCDPSession(page)
  ).send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });

  const few = await openingMs(page);
  await storeMany(page);
  const many = await openingMs(page);
  const frames = await scrollFrames(page);
  const late = frames.filter((ms) => ms > 2.5 * FRAME_MS).length / frames.length;
  console.log(
    `Home, offline, CPU slowed ${SLOWDOWN} times, on ${cpus().length} cores of ${cpus()[0]?.model}`,
  );
  console.log(`  Opens with the demo's few gifts: ${few} ms`);
  console.log(`  Opens with ${STORED} stored: ${many} ms`);
  console.log(
    `  Frames through all of them: median ${percentile(frames, 0.5)} ms, p95 ${percentile(frames, 0.95)} ms, longest ${percentile(frames, 1)} ms`,
  );
  console.log(`  Frames later than two: ${(late * 100).toFixed(1)}% of ${frames.length}`);
}

await withDemo((origin) => withBrowser((browser) => measure(browser, origin)));
