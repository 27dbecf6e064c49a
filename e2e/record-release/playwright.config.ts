import { defineConfig } from '@playwright/test';
import config from '../../playwright.config.ts';

export default defineConfig({
  ...config,
  use: { ...config.use, serviceWorkers: 'allow' },
  testDir: '.',
  testMatch: 'record.ts',
  globalSetup: undefined,
  outputDir: '../../test-results/browser',
  reporter: 'list',
  timeout: 900_000,
});
