import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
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

/** Starts a cluster with fsync off, on a socket file, which is quicker than loopback. PostgreSQL will not run as root. */
export function startThrowAwayPostgres(): Cluster {
  const programs = findPostgres();
  if (programs === undefined) throw new Error('PostgreSQL is not installed');
  const folder = mkdtempSync(path.join(tmpdir(), 'offertory-postgres-'));
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  const run = (program: string, ...args: string[]): unknown =>
    execFileSync(path.join(programs, program), ['-D', 'data', ...args], {
      ...user,
      cwd: folder,
      stdio: 'pipe',
    });

  // A zone far from UTC, so that any date that leans on the server's own zone comes out wrong.
  const options = `-h '' -p ${PORT} -k ${folder} -F -c timezone=Pacific/Auckland`;
  run('initdb', '-U', 'offertory', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync');
  const start = (): unknown => run('pg_ctl', '-w', '-l', 'log', '-o', options, 'start');
  const halt = (): unknown => run('pg_ctl', '-w', '-m', 'immediate', 'stop');
  start();
  return {
    url: `postgres://offertory@${encodeURIComponent(folder)}:${PORT}`,
    async restart(meanwhile) {
      halt();
      await meanwhile().finally(start);
    },
    stop() {
      halt();
      rmSync(folder, { recursive: true });
    },
  };
}
