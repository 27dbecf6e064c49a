import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findPostgres } from './programs.ts';

const NOBODY = 65_534;
/** It only names the socket. */
const PORT = 5432;

export interface Cluster {
  /** Without a database's name. */
  url: string;
  /** Stops it as a crash would, with no checkpoint, and starts it again once `meanwhile` is over. */
  restart: (meanwhile: () => Promise<unknown>) => Promise<void>;
  /** Freezes every process of the cluster. They wake only to be stopped or restarted. */
  pause: () => void;
  /** With `keepIn`, it stops cleanly and leaves a copy of itself in that folder. */
  stop: (options?: { keepIn: string }) => void;
}

/** Starts the cluster in a folder, making it if need be. It listens on a socket file, which is quicker than loopback. */
export function startPostgresIn(folder: string, settings: Record<string, string>): Cluster {
  const programs = findPostgres();
  if (programs === undefined) throw new Error('PostgreSQL is not installed');
  mkdirSync(folder, { recursive: true });
  // PostgreSQL will not run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid)
    for (const name of ['', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })])
      chownSync(path.join(folder, name), NOBODY, NOBODY);
  const run = (program: string, ...args: string[]): unknown =>
    execFileSync(path.join(programs, program), ['-D', 'data', ...args], {
      ...user,
      cwd: folder,
      stdio: 'pipe',
    });

  const data = path.join(folder, 'data');
  const switches = Object.entries(settings).map(([name, value]) => `-c ${name}=${value}`);
  if (existsSync(data)) chmodSync(data, 0o700);
  else run('initdb', '-U', 'offertory', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync');
  const start = (): unknown =>
    run(
      'pg_ctl',
      '-w',
      '-t',
      '600',
      '-l',
      'log',
      '-o',
      `-h '' -p ${PORT} -k ${folder} ${switches.join(' ')}`,
      'start',
    );
  let paused = false;
  const postmasterPid = (): number =>
    parseInt(readFileSync(path.join(folder, 'data/postmaster.pid'), 'utf8'));
  function signalChildren(signal: NodeJS.Signals): void {
    const children = execFileSync('pgrep', ['-P', String(postmasterPid())], { encoding: 'utf8' });
    for (const pid of children.trim().split('\n')) process.kill(Number(pid), signal);
  }
  function halt(mode: 'fast' | 'immediate'): void {
    if (paused) {
      // They are told to quit first, so that none answers what it was sent while it was frozen.
      signalChildren('SIGQUIT');
      signalChildren('SIGCONT');
      process.kill(postmasterPid(), 'SIGCONT');
    }
    paused = false;
    run('pg_ctl', '-w', '-t', '600', '-m', mode, 'stop');
  }
  start();
  return {
    url: `postgres://offertory@${encodeURIComponent(folder)}:${PORT}`,
    async restart(meanwhile) {
      halt('immediate');
      await meanwhile().finally(start);
    },
    pause() {
      paused = true;
      process.kill(postmasterPid(), 'SIGSTOP');
      signalChildren('SIGSTOP');
    },
    stop(options) {
      const keepIn = options?.keepIn;
      halt(settings.fsync === 'off' && !keepIn ? 'immediate' : 'fast');
      if (keepIn) cpSync(folder, keepIn, { recursive: true });
    },
  };
}

const THROW_AWAY_SETTINGS = {
  fsync: 'off',
  full_page_writes: 'off',
  // A zone far from UTC, so that any date that leans on the server's own zone comes out wrong.
  timezone: 'Pacific/Auckland',
};

/** A cluster with fsync off, which is removed when it stops. It is new, or a copy of a stopped one's folder. */
export function startThrowAwayPostgres(copyOf?: string): Cluster {
  const folder = mkdtempSync(path.join(tmpdir(), 'offertory-postgres-'));
  if (copyOf) cpSync(copyOf, folder, { recursive: true });
  const cluster = startPostgresIn(folder, THROW_AWAY_SETTINGS);
  const stop: Cluster['stop'] = (options) => {
    process.off('exit', stopOnExit);
    cluster.stop(options);
    rmSync(folder, { recursive: true });
  };
  // An interrupted run must not leave it running.
  const stopOnExit = (): void => stop();
  process.once('exit', stopOnExit);
  return { ...cluster, stop };
}
