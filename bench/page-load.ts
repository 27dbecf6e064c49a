import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import type { Browser, BrowserContext, Page } from '@playwright/test';
import { LANGUAGES } from '#common/platform/languages.ts';
import { FORM_BUDGET_BYTES } from '../scripts/build/budgets.ts';
import { newPage, PHONE, withBrowser, withDemo } from '../scripts/screens/demo-browser.ts';
import { startEmptyApp } from './support/empty-app.ts';
import { percentile } from './support/percentile.ts';
import { readNumber } from './support/read-number.ts';
import { startSlowLink, type SlowLink } from './support/slow-link.ts';

// How soon a guest can use the give form on a slow phone, beside an empty app on the same libraries.

const KBPS = 400;
const ROUND_TRIP_MS = 400;
const SLOWDOWN = 4;
const TARGET_RATIOS = { first: 0.3, repeat: 0.5, offline: 0.5 };
const VISITS = ['first', 'repeat', 'offline'] as const;

type Visit = (typeof VISITS)[number];

interface App {
  link: SlowLink;
  address: string;
  times: Record<Visit, number[]>;
}

const { values } = parseArgs({ options: { rounds: { type: 'string', default: '7' } } });
const rounds = readNumber('rounds', values.rounds);

/** Runs in the page: types as soon as there is a field, and times the frame whose button shows it. */
function typeAtOnce(): void {
  const usable = new Promise<number>((resolve) => {
    const watcher = new MutationObserver(() => {
      const field = document.querySelector<HTMLInputElement>('input[inputmode=decimal]');
      if (field?.value === '') {
        field.focus();
        document.execCommand('insertText', false, '75');
      }
      if (!document.querySelector('button[type=submit]')?.textContent.includes('75')) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    watcher.observe(document, { childList: true, subtree: true, characterData: true });
  });
  Object.assign(window, { usable });
}

async function open(context: BrowserContext, app: App, visit: Visit): Promise<[Page, number]> {
  app.link.cut = visit === 'offline';
  await context.setOffline(app.link.cut);
  const page = await newPage(context);
  await page.addInitScript(typeAtOnce);
  const devtools = await context.newCDPSession(page);
  // A phone that comes back a week later has no worker running.
  await devtools.send('ServiceWorker.enable');
  await devtools.send('ServiceWorker.stopAllWorkers');
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  await page.goto(app.link.origin + app.address, { waitUntil: 'commit' });
  const usableMs = await page.evaluate<number>('window.usable');
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 1 });
  return [page, usableMs];
}

async function leaveOnceCached(page: Page): Promise<void> {
  await page.waitForFunction(
    () => navigator.serviceWorker.controller?.state === 'activated',
    null,
    {
      polling: 200,
      timeout: 120_000,
    },
  );
  await page.close();
}

async function measure(browser: Browser, app: App): Promise<void> {
  const context = await browser.newContext({ viewport: PHONE, locale: 'en-GB' });
  for (const visit of VISITS) {
    const [page, usableMs] = await open(context, app, visit);
    app.times[visit].push(usableMs);
    await leaveOnceCached(page);
  }
  await context.close();
}

/** Shows that "usable" is true: with the network cut at that moment, Give saves the gift. */
async function proveGiving(browser: Browser, app: App, visit: Visit): Promise<void> {
  const context = await browser.newContext({ viewport: PHONE, locale: 'en-GB' });
  if (visit !== 'first') await leaveOnceCached((await open(context, app, 'first'))[0]);
  const [page] = await open(context, app, visit);
  app.link.cut = true;
  await page.getByLabel('Mobile money number').fill('0551234987');
  await page.getByRole('button', { name: /^Give GH₵\s?75/u }).click();
  await page.getByRole('heading', { name: 'Saved on this phone' }).waitFor();
  await context.close();
}

async function appAt(port: number, address: string): Promise<App> {
  const link = await startSlowLink(port, KBPS, ROUND_TRIP_MS);
  return { link, address, times: { first: [], repeat: [], offline: [] } };
}

function print(ours: App, empty: App): void {
  const spread = (times: number[]): string =>
    `${percentile(times, 0.5)} ms (${percentile(times, 0)} to ${percentile(times, 1)})`;
  console.log(
    `Give form usable at ${KBPS} kbps, ${ROUND_TRIP_MS} ms and a CPU slowed ${SLOWDOWN} times: medians of ${rounds}, on ${cpus().length} cores of ${cpus()[0]?.model}`,
  );
  for (const visit of VISITS) {
    const ratio = percentile(ours.times[visit], 0.5) / percentile(empty.times[visit], 0.5);
    console.log(
      `  ${visit}: ${spread(ours.times[visit])}, empty app ${spread(empty.times[visit])}: ${ratio.toFixed(2)} times, target at most ${TARGET_RATIOS[visit]}${ratio > TARGET_RATIOS[visit] ? ', MISSED' : ''}`,
    );
  }
}

/** All that a gift needs. The heaviest language is shown. */
async function printFirstReply(url: string): Promise<void> {
  const sizes = await Promise.all(
    LANGUAGES.map(async (language) => {
      const request = get(`${url}&lang=${language}`, { headers: { 'accept-encoding': 'br' } });
      const [reply] = (await once(request, 'response')) as [IncomingMessage];
      return (await buffer(reply)).length;
    }),
  );
  const bytes = Math.max(...sizes);
  console.log(
    `  first reply: ${(bytes / 1000).toFixed(1)} kB in brotli, target at most ${FORM_BUDGET_BYTES / 1000} kB${bytes > FORM_BUDGET_BYTES ? ', MISSED' : ''}`,
  );
}

const folder = mkdtempSync(path.join(tmpdir(), 'offertory-bench-'));
const emptyApp = await startEmptyApp(folder);
try {
  await withDemo((origin) =>
    withBrowser(async (browser) => {
      const ours = await appAt(Number(new URL(origin).port), '/give?church=GRACE');
      const empty = await appAt(emptyApp.port, '/');
      try {
        for (const visit of VISITS) await proveGiving(browser, ours, visit);
        for (let round = 0; round < rounds; round += 1) {
          for (const app of [empty, ours]) await measure(browser, app);
        }
        print(ours, empty);
        await printFirstReply(origin + ours.address);
      } finally {
        for (const { link } of [ours, empty]) link.close();
      }
    }),
  );
} finally {
  await emptyApp.stop();
  rmSync(folder, { recursive: true });
}
