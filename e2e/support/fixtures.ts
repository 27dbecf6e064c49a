import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test as base, expect } from '@playwright/test';
import { sandboxAt } from '#server/testing/demo-client.ts';
import { startSeededDemo } from '#server/testing/seeded-demo.ts';
import { freePort } from '../../scripts/setup/free-port.ts';
import { findChromium } from '../../scripts/setup/programs.ts';
import { startNetwork } from './network.ts';

let walletsMade = 0;

export const test = base.extend({
  /** The built demo, behind a network that tests can break. Each worker has its own. */
  demo: [
    async ({}, use) => {
      const PORT = await freePort();
      const network = await startNetwork(PORT);
      const demo = await startSeededDemo({
        PORT,
        PUBLIC_URL: network.origin,
        PUSH_SERVICES: `http://127.0.0.1:${PORT}/sandbox/push`,
      });
      await use({ origin: demo.origin, network });
      network.close();
      expect(await demo.checkAndClose()).toMatchObject({ code: 0 });
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  network: async ({ demo }, use) => {
    demo.network.reset();
    await use(demo.network);
  },
  baseURL: ({ network }, use) => use(network.origin),

  /** The sandbox, reached past the phone's network. It shows only what this test caused. */
  sandbox: async ({ demo }, use) => {
    const sandbox = await sandboxAt(demo.origin);
    await use(sandbox);
    await sandbox.control({});
  },

  /** An MTN number that no other test has used. */
  wallet: ({}, use) => use(`055700${2000 + (walletsMade += 1)}`),

  /**
   * Opens a browser whose storage outlives it, as a phone's does. Call it again to restart.
   * `full` asks for the whole of Chromium, which alone has Background Sync, an install prompt and notifications.
   */
  phone: async ({ playwright, launchOptions, contextOptions, viewport, baseURL, locale }, use) => {
    const executablePath = findChromium();
    const wholeChromium = { executablePath, channel: executablePath ? undefined : 'chromium' };
    const profile = mkdtempSync(path.join(tmpdir(), 'offertory-profile-'));
    let context;
    await use(async ({ full = false, ...options } = {}) => {
      await context?.close();
      const settings = {
        ...launchOptions,
        ...(full && wholeChromium),
        ...contextOptions,
        viewport,
        baseURL,
        locale,
        serviceWorkers: 'allow',
        ...options,
      };
      context = await playwright.chromium.launchPersistentContext(profile, settings);
      return context;
    });
    await context?.close();
    rmSync(profile, { recursive: true, maxRetries: 5 });
  },
});

export { expect };
