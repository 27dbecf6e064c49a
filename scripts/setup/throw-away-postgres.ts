import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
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
  const halt = (mode: 'fast' | 'immediate'): unknown =>
    run('pg_ctl', '-w', '-t', '600', '-m', mode, 'stop');
  start();
  return {
    url: `postgres://offertory@${encodeURIComponent(folder)}:${PORT}`,
    async restart(meanwhile) {
      halt('immediate');
      await meanwhile().finally(start);
    },
    stop: () => void halt(settings.fsync === 'off' ? 'immediate' : 'fast'),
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
