import { exec } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { settled, signIn, withDemo, newPage } from '../scripts/screens/demo-browser.ts';
import { freePort } from '../scripts/setup/free-port.ts';
import { findChromium } from '../scripts/setup/programs.ts';
import { percentile } from './support/percentile.ts';
import { readNumber } from './support/read-number.ts';

// Lighthouse's mobile scores. It is large, so npx fetches it and it stays out of the install.

const LIGHTHOUSE = 'lighthouse@12.8.2';
const TARGETS = { performance: 95, accessibility: 100 };
const METRICS = [
  'first-contentful-paint',
  'largest-contentful-paint',
  'total-blocking-time',
  'cumulative-layout-shift',
];
const SCREENS = [
  { name: 'give', address: '/give?church=GRACE' },
  { name: 'sign-in', address: '/auth/login' },
  { name: 'home', address: '/home', login: 'member' },
];

interface Report {
  finalDisplayedUrl: string;
  runtimeError?: { message: string };
  categories: Record<keyof typeof TARGETS, { score: number; auditRefs: { id: string }[] }>;
  audits: Record<string, { score: number | null; displayValue?: string } | undefined>;
}

const { values } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    screen: { type: 'string', multiple: true, default: SCREENS.map(({ name }) => name) },
    /** A folder for each screen's last report. */
    keep: { type: 'string' },
  },
});
const rounds = readNumber('rounds', values.rounds);

/**
 * Each run has a new profile. Home is opened as a member opens it: they have signed in on this
 * phone before, so the app is cached, and Lighthouse must leave the storage alone.
 */
async function audit(
  baseURL: string,
  { address, login }: (typeof SCREENS)[number],
): Promise<Report> {
  const port = await freePort();
  const profile = mkdtempSync(path.join(tmpdir(), 'offertory-bench-'));
  const executablePath = findChromium();
  const context = await chromium.launchPersistentContext(profile, {
    executablePath,
    channel: executablePath ? undefined : 'chromium',
    args: [`--remote-debugging-port=${port}`],
    viewport: null,
    baseURL,
  });
  try {
    if (login) {
      const page = await newPage(context);
      await signIn(page, login);
      await settled(page);
      await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
      await page.close();
    }
    const flags = `--port=${port} --only-categories=performance,accessibility --output=json --quiet --no-enable-error-reporting`;
    const { stdout } = await promisify(exec)(
      `npx --yes ${LIGHTHOUSE} "${baseURL}${address}" ${flags} ${login ? '--disable-storage-reset' : ''}`,
      { maxBuffer: Infinity },
    );
    const report = JSON.parse(stdout) as Report;
    if (report.runtimeError) throw new Error(report.runtimeError.message);
    if (report.finalDisplayedUrl !== baseURL + address)
      throw new Error(`${address} led to ${report.finalDisplayedUrl}`);
    return report;
  } finally {
    await context.close();
    rmSync(profile, { recursive: true, maxRetries: 5 });
  }
}

function print(name: string, reports: Report[]): void {
  for (const category of ['performance', 'accessibility'] as const) {
    const scores = reports.map(({ categories }) => Math.round(categories[category].score * 100));
    const median = percentile(scores, 0.5);
    const missed = median < TARGETS[category] ? ', MISSED' : '';
    console.log(
      `  ${name}, ${category}: ${median} (${scores.join(', ')}), target ${TARGETS[category]}${missed}`,
    );
  }
  for (const { audits, categories } of reports) {
    const failed = categories.accessibility.auditRefs.filter(({ id }) => audits[id]?.score === 0);
    const figures = METRICS.map((id) => `${id} ${audits[id]?.displayValue}`);
    console.log(`    ${[...figures, ...failed.map(({ id }) => `fails ${id}`)].join(', ')}`);
  }
}

await withDemo(async (origin) => {
  console.log(
    `${LIGHTHOUSE}, mobile: medians of ${rounds}, on ${cpus().length} cores of ${cpus()[0]?.model}`,
  );
  for (const screen of SCREENS.filter(({ name }) => values.screen.includes(name))) {
    const reports: Report[] = [];
    while (reports.length < rounds) reports.push(await audit(origin, screen));
    if (values.keep !== undefined)
      writeFileSync(path.join(values.keep, `${screen.name}.json`), JSON.stringify(reports.at(-1)));
    print(screen.name, reports);
  }
});
