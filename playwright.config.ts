import { defineConfig } from '@playwright/test';
import { findChromium, findHeadlessShell } from './scripts/setup/programs.ts';

// Set by the global set-up, before each worker reads this file.
const { TRIM_CHROMIUM } = process.env;

/** A page lives for seconds, which wins back neither optimised code nor a process for each site, or for drawing. */
const SHORT_LIVED = [
  '--js-flags=--no-maglev --max-optimized-bytecode-size=0',
  '--disable-site-isolation-trials',
  '--in-process-gpu',
];

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/support/trim-chromium.ts',
  fullyParallel: true,
  forbidOnly: true,
  // More than the cores, since many tests wait on the app's own retries.
  workers: 3,
  outputDir: 'test-results/browser',
  reporter: [['list'], ['json', { outputFile: 'test-results/playwright.json' }]],
  // Time limits only catch a hang.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 360, height: 740 },
    locale: 'en-GB',
    // Installing it in each new browser takes time. Tests that need it allow it.
    serviceWorkers: 'block',
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
    // Without a graphics card, a spinner costs more processor time than the rest of its test.
    contextOptions: { reducedMotion: 'reduce' },
    launchOptions: {
      executablePath: findHeadlessShell() ?? findChromium(),
      args: [...SHORT_LIVED, ...(TRIM_CHROMIUM?.split(' ') ?? [])],
    },
  },
});
