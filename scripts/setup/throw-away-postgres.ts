import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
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
  stop: () => void;
}

/** Starts the cluster in a folder, making it if need be. It listens on a socket file, which is quicker than loopback. */
export function startPostgresIn(folder: string, settings: Record<string, string>): Cluster {
  const programs = findPostgres();
  if (programs === undefined) throw new Error('PostgreSQL is not installed');
  mkdirSync(folder, { recursive: true });
  // PostgreSQL will not run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  const run = (program: string, ...args: string[]): unknown =>
    execFileSync(path.join(programs, program), ['-D', 'data', ...args], {
      ...user,
      cwd: folder,
      stdio: 'pipe',
    });

  const options = Object.entries(settings).map(([name, value]) => `-c ${name}=${value}`);
  if (!existsSync(path.join(folder, 'data')))
    run('initdb', '-U', 'offertory', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync');
  const start = (): unknown =>
    run(
      'pg_ctl',
      '-w',
      '-t',
      '600',
      '-l',
      'log',
      '-o',
      `-h '' -p ${PORT} -k ${folder} ${options.join(' ')}`,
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
    stop: () => halt(settings.fsync === 'off' ? 'immediate' : 'fast'),
  };
}

/** A cluster with fsync off, which is removed when it stops. */
export function startThrowAwayPostgres(): Cluster {
  const folder = mkdtempSync(path.join(tmpdir(), 'offertory-postgres-'));
  // A zone far from UTC, so that any date that leans on the server's own zone comes out wrong.
  const cluster = startPostgresIn(folder, { fsync: 'off', timezone: 'Pacific/Auckland' });
  return {
    ...cluster,
    stop() {
      cluster.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
