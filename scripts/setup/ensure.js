// Installs, and with "build" also builds, whatever is missing or out of date.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { BUILD_STAMP, digestOf, INSTALL_STAMP, isStamped, sourceDigest } from './stamps.js';

/** @type {(line: string) => void} */
const run = (line) => {
  const { status } = spawnSync(line, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
};

const lock = digestOf(['package-lock.json']);
// npm runs "prepare" at the end of its own install, which then needs only to be noted. It also runs it to pack.
const { npm_lifecycle_event: event, npm_command: command = '' } = process.env;
const justInstalled = event === 'prepare' && !['pack', 'publish'].includes(command);
if (!justInstalled && !isStamped(INSTALL_STAMP, lock)) {
  console.log('Installing…');
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}
writeFileSync(INSTALL_STAMP, lock);

if (process.argv.includes('build') && !isStamped(BUILD_STAMP, sourceDigest())) {
  console.log('Building…');
  run('npx --no-install tsx scripts/build.ts');
}
