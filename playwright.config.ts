import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/setup/programs.ts';

export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: 'list',
  // Time limits only catch a hang.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 360, height: 740 },
    locale: 'en-GB',
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
    // The full browser, not the headless shell, which has no install prompt.
    channel: findChromium() ? undefined : 'chromium',
    launchOptions: { executablePath: findChromium() },
  },
});
