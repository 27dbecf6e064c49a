import { readFileSync } from 'node:fs';
import type { Served } from '../serve.ts';

const TICKS_PER_SECOND = 100;

/** Empty for a process that has ended, or where there is no `/proc`. */
function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

function processorSeconds(pid: number): number {
  const [user = 0, system = 0] = readProc(pid, 'stat').split(') ')[1]?.split(' ').slice(11) ?? [];
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

/** The most memory that a process has had since it started. */
export function peakMb(pid: number): number {
  return Math.round(Number(/VmHWM:\s*(\d+)/u.exec(readProc(pid, 'status'))?.[1]) / 1024);
}

/** Starts counting processor time. The result gives each process's seconds since then. */
export async function countProcessorTime({
  pid,
  pool,
}: Served): Promise<() => Promise<[name: string, seconds: number][]>> {
  async function processes(): Promise<Record<string, number[]>> {
    const { rows } = await pool.query<{ pid: number }>(
      'select pid from pg_stat_activity where datname = current_database() or datname is null',
    );
    const postgres = rows.map((row) => row.pid);
    return { 'The server': [pid], PostgreSQL: postgres, 'The load and the sandbox': [process.pid] };
  }
  const all = Object.values(await processes()).flat();
  const before = new Map(all.map((each) => [each, processorSeconds(each)]));
  const since = (each: number): number =>
    Math.max(processorSeconds(each) - (before.get(each) ?? 0), 0);
  return async () =>
    Object.entries(await processes()).map(([name, pids]) => [
      name,
      pids.reduce((sum, each) => sum + since(each), 0),
    ]);
}
