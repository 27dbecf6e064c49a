import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startSandbox } from '#sandbox/start-sandbox.ts';
import { lockFolder } from '#server/platform/db/lock-folder.ts';
import { freePort } from '../../scripts/setup/free-port.ts';
import { BUILD_STAMP } from '../../scripts/setup/stamps.js';
import { runOffertory } from './run-offertory.ts';

const CACHE = path.resolve('node_modules/.cache/offertory-demo');
const LOCK = `${CACHE}-lock`;

/**
 * A folder in which the built demo has started from nothing and stopped, for tests to copy. It is
 * made once for each build and day, against an outside gateway, whose calls are in `calls.json`.
 */
export async function seededDemo() {
  const today = new Date().toISOString().slice(0, 10);
  const folder = path.join(CACHE, `${readFileSync(BUILD_STAMP, 'utf8').slice(0, 16)}-${today}`);
  // Two test files may ask at once. One makes it, and the other waits.
  mkdirSync(LOCK, { recursive: true });
  for (;;) {
    if (existsSync(folder)) return folder;
    const unlock = await lockFolder(LOCK).catch(() => sleep(500));
    if (unlock) await seedInto(folder).finally(unlock);
  }
}

/** Runs a copy of the seeded demo. Closing it also deletes the copy. */
export async function startSeededDemo(settings = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'offertory-demo-'));
  cpSync(await seededDemo(), folder, { recursive: true });
  const demo = runOffertory(['demo'], folder, { PORT: await freePort(), ...settings });
  await demo.ready();
  return {
    ...demo,
    close: () => demo.stop('SIGKILL').then(() => rmSync(folder, { recursive: true })),
  };
}

async function seedInto(folder) {
  if (existsSync(folder)) return;
  rmSync(CACHE, { recursive: true, force: true });
  const draft = path.join(CACHE, 'draft');
  mkdirSync(draft, { recursive: true });

  const gateway = await startSandbox({ secretKey: 'sk_test_outside' });
  try {
    const demo = runOffertory(
      ['demo'],
      draft,
      {
        PORT: await freePort(),
        PAYSTACK_BASE_URL: gateway.paystackUrl,
        PAYSTACK_SECRET_KEY: gateway.world.secretKey,
      },
      { worksHard: true },
    );
    await demo.ready();
    const { code, output } = await demo.stop();
    if (code !== 0) throw new Error(`The demo did not stop cleanly:\n${output}`);
    writeFileSync(path.join(draft, 'calls.json'), JSON.stringify(gateway.world.calls));
  } finally {
    await gateway.close();
  }
  renameSync(draft, folder);
}
