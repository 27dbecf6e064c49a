// Runs Vitest and Playwright at once, so that each uses the processor while the other waits.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PassThrough } from 'node:stream';

/** Far more than a run prints, so that Playwright never waits for its turn to be shown. */
const HELD_BYTES = 2 ** 30;

const vitest = spawn('vitest run', { shell: true, stdio: 'inherit' });
const playwright = spawn('playwright test', { shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
const held = new PassThrough({ highWaterMark: HELD_BYTES });
for (const stream of [playwright.stdout, playwright.stderr]) stream.pipe(held, { end: false });
vitest.on('close', () => held.pipe(process.stdout));

await Promise.all([once(vitest, 'close'), once(playwright, 'close')]);
for (const [name, { exitCode }] of Object.entries({ Vitest: vitest, Playwright: playwright })) {
  held.write(`${name} ${exitCode === 0 ? 'passed' : 'failed'}.\n`);
  if (exitCode !== 0) process.exitCode = 1;
}
