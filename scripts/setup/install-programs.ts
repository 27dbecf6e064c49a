import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import {
  canUseApt,
  findChromium,
  findFirefox,
  findHeadlessShell,
  findPostgres,
} from './programs.ts';

// Gets the tests a Chromium and, where it can, Firefox and a PostgreSQL server.

const APT_INSTALL = 'apt-get update -qq && apt-get install -y -qq --no-install-recommends';

function run(command: string): void {
  execSync(command, {
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

const hasBrowser = (): boolean =>
  findChromium() !== undefined || existsSync(chromium.executablePath());
const missing = [
  hasBrowser() ? '' : 'chromium',
  findFirefox() ? '' : 'firefox-esr',
  findPostgres() ? '' : 'postgresql',
].filter(Boolean);

if (missing.length > 0 && canUseApt()) {
  // A browser's recommendations are a desktop, of which the tests need only fonts.
  run(`${APT_INSTALL} ${missing.join(' ')} fonts-liberation fonts-dejavu-core`);
}
if (findChromium() !== undefined && findHeadlessShell() === undefined && canUseApt()) {
  try {
    run(`${APT_INSTALL} chromium-headless-shell`);
  } catch {
    console.warn('There is no headless shell, so the browser tests will take longer.');
  }
}
if (!hasBrowser()) run('npx --no-install playwright install chromium');
if (!findFirefox()) {
  if (process.env.CI) throw new Error('Firefox is not installed, and CI must test it');
  console.warn('Firefox is not installed, so its test will be skipped. FIREFOX_PATH can name one.');
}
if (!findPostgres()) {
  if (process.env.CI) throw new Error('PostgreSQL is not installed, and CI must test both engines');
  console.warn('PostgreSQL is not installed, so the tests will use the embedded engine alone.');
}
