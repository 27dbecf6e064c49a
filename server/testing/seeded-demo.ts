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
import { findPostgres } from '../../scripts/setup/programs.ts';
import { BUILD_STAMP } from '../../scripts/setup/stamps.js';
import { startThrowAwayPostgres } from '../../scripts/setup/throw-away-postgres.ts';
import { runOffertory } from './run-offertory.ts';

const CACHE = path.resolve('node_modules/.cache/offertory-demo');
/** The demo costs far less to run on PostgreSQL. */
export const QUICKEST_ENGINE = findPostgres() ? 'postgres' : 'embedded';

/** Starts the engine's server, if it has one, and gives the settings that name it. */
function startEngine(engine, copyOf?) {
  const cluster = engine === 'postgres' ? startThrowAwayPostgres(copyOf) : undefined;
  return { cluster, settings: cluster && { DATABASE_URL: `${cluster.url}/postgres` } };
}

/**
 * A folder in which the built demo has started from nothing and stopped, for tests to copy. It is
 * made once for each engine, build and day, against an outside gateway, whose calls are in `calls.json`.
 */
export async function seededDemo(engine = 'embedded') {
  const today = new Date().toISOString().slice(0, 10);
  const build = readFileSync(BUILD_STAMP, 'utf8').slice(0, 16);
  const folder = path.join(CACHE, engine, `${build}-${today}`);
  // Two test files may ask at once. One makes it, and the other waits.
  const lock = path.join(CACHE, `${engine}-lock`);
  mkdirSync(lock, { recursive: true });
  for (;;) {
    if (existsSync(folder)) return folder;
    const unlock = await lockFolder(lock).catch(() => sleep(500));
    if (unlock) await seedInto(folder, engine).finally(unlock);
  }
}

/** Runs a copy of the seeded demo. Closing it also deletes the copy. */
export async function startSeededDemo(given = {}, engine = QUICKEST_ENGINE) {
  const seeded = await seededDemo(engine);
  const folder = mkdtempSync(path.join(tmpdir(), 'offertory-demo-'));
  cpSync(path.join(seeded, 'data'), path.join(folder, 'data'), { recursive: true });
  const { cluster, settings } = startEngine(engine, path.join(seeded, 'cluster'));
  const demo = runOffertory(['demo'], folder, { PORT: await freePort(), ...settings, ...given });
  await demo.ready();
  async function close() {
    await demo.stop('SIGKILL');
    cluster?.stop();
    rmSync(folder, { recursive: true });
  }
  return {
    ...demo,
    close,
    /** Gives the outcome of `check-ledger` on what it leaves. */
    async checkAndClose() {
      await demo.stop();
      return runOffertory(['check-ledger'], folder, settings).ended.finally(close);
    },
  };
}

async function seedInto(folder, engine) {
  if (existsSync(folder)) return;
  rmSync(path.dirname(folder), { recursive: true, force: true });
  const draft = `${folder}-draft`;
  mkdirSync(draft, { recursive: true });

  const gateway = await startSandbox({ secretKey: 'sk_test_outside' });
  const { cluster, settings } = startEngine(engine);
  try {
    const demo = runOffertory(['demo'], draft, {
      ...settings,
      PORT: await freePort(),
      PAYSTACK_BASE_URL: gateway.paystackUrl,
      PAYSTACK_SECRET_KEY: gateway.world.secretKey,
    });
    await demo.ready();
    const { code, output } = await demo.stop();
    if (code !== 0) throw new Error(`The demo did not stop cleanly:\n${output}`);
    writeFileSync(path.join(draft, 'calls.json'), JSON.stringify(gateway.world.calls));
  } finally {
    cluster?.stop({ keepIn: path.join(draft, 'cluster') });
    await gateway.close();
  }
  renameSync(draft, folder);
}
