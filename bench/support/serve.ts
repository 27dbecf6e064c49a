import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'pg';
import { API_BASE } from '#common/platform/api/wire.ts';
import { startSandbox, type Sandbox } from '#sandbox/start-sandbox.ts';
import { freePort } from '../../scripts/setup/free-port.ts';
import { PASSWORD } from '../national/generate.ts';
import { startDataSets } from './data-sets.ts';
import { call } from './http.ts';

const UNLIMITED = '100000000';

export interface Program {
  origin: string;
  pid: number;
  stop(): Promise<unknown>;
}

export interface Served extends Program {
  api: string;
  databaseUrl: string;
  sandbox: Sandbox;
  pool: Pool;
  /** The headers of someone who has signed in. */
  signIn(username: string): Promise<Record<string, string>>;
}

/** Starts a server that listens on `PORT` and answers `/healthz`. Its log is written, and thrown away. */
export async function startProgram(
  args: string[],
  settings: Record<string, string>,
): Promise<Program> {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const child = spawn(process.execPath, args, {
    env: {
      ...settings,
      PORT: String(port),
      PUBLIC_URL: origin,
      NODE_OPTIONS: process.env.NODE_OPTIONS,
    },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const ended = once(child, 'close');
  while (!(await call(`${origin}/healthz`).catch(() => false))) {
    if (child.exitCode !== null) throw new Error(`${args.join(' ')} ended before it was ready`);
    await sleep(100);
  }
  return { origin, pid: child.pid ?? 0, stop: () => (child.kill(), ended) };
}

/** One `offertory serve` on a data set, with the sandbox as its gateway and no budget in its way. */
export async function serve(databaseUrl: string): Promise<Served> {
  const pool = new Pool({ connectionString: databaseUrl });
  // The new sandbox knows nothing of earlier runs' gifts, and must not be asked about them.
  await pool.query(`update attempts set uncompared = false, next_check_at = null where uncompared or next_check_at is not null;
    update messages set check_at = null where check_at is not null`);
  const sandbox = await startSandbox();
  const program = await startProgram(['bin/offertory.js', 'serve'], {
    DATABASE_URL: databaseUrl,
    APP_SECRET: 'a secret that guards only invented data',
    PAYSTACK_SECRET_KEY: sandbox.world.secretKey,
    PAYSTACK_BASE_URL: sandbox.paystackUrl,
    PAYSTACK_RATE_LIMITS: `charge=${UNLIMITED},verify=${UNLIMITED},transactions=${UNLIMITED}`,
    ARKESEL_API_KEY: sandbox.world.smsKey,
    SMS_SENDER: 'Offertory',
    ARKESEL_BASE_URL: sandbox.arkeselUrl,
    TRUSTED_PROXIES: 'loopback',
    GUEST_SMS_PER_DAY: UNLIMITED,
  });
  const api = program.origin + API_BASE;
  // The nightly check is marked as done, or it would begin in the middle of a measurement.
  await pool.query(`insert into ledger_checks (id, night, at)
    select gen_random_uuid(), current_date + shift, now() from generate_series(-1, 1) shift on conflict do nothing`);
  return {
    ...program,
    api,
    databaseUrl,
    sandbox,
    pool,
    async signIn(username) {
      const body = JSON.stringify({ username, password: PASSWORD });
      const { access_token: token } = await call<{ access_token: string }>(
        `${api}/auth/login`,
        {},
        body,
      );
      return { authorization: `Bearer ${token}` };
    },
    async stop() {
      await program.stop();
      await Promise.all([sandbox.close(), pool.end()]);
    },
  };
}

/** Runs some work with a server on each of these shares of the national data set. */
export async function withDataSets(
  shares: [number, ...number[]],
  work: (served: [Served, ...Served[]]) => Promise<void>,
): Promise<void> {
  const dataSets = startDataSets();
  const served: Served[] = [];
  try {
    const urls: string[] = [];
    for (const share of shares) urls.push(await dataSets.open(share));
    for (const url of urls) served.push(await serve(url));
    await work(served as [Served, ...Served[]]);
  } finally {
    await Promise.all(served.map((each) => each.stop()));
    dataSets.stop();
  }
}
