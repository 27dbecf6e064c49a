import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

function onPath(name: string): string | undefined {
  const folders = process.env.PATH?.split(path.delimiter) ?? [];
  return folders.map((folder) => path.join(folder, name)).find((file) => existsSync(file));
}

/** A Chromium on this system. Without one, Playwright uses its own download. */
export function findChromium(): string | undefined {
  return process.env.CHROMIUM_PATH ?? CHROMIUM_NAMES.map(onPath).find(Boolean);
}

/** The same engine without the browser around it, which costs much less to run. */
export function findHeadlessShell(): string | undefined {
  return process.env.CHROMIUM_PATH === undefined ? onPath('chromium-headless-shell') : undefined;
}

export function findFirefox(): string | undefined {
  return process.env.FIREFOX_PATH ?? ['firefox-esr', 'firefox'].map(onPath).find(Boolean);
}

/** The folder that holds PostgreSQL's server programs. Debian keeps them off the PATH. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const initdb = [
    ...versions.map((version) => path.join(DEBIAN_POSTGRES, version, 'bin/initdb')),
    onPath('initdb'),
  ].find((file) => file !== undefined && existsSync(file));
  return initdb && path.dirname(initdb);
}

export function canUseApt(): boolean {
  return process.getuid?.() === 0 && onPath('apt-get') !== undefined;
}
