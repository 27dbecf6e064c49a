import { call } from './http.ts';
import { startProgram, type Served } from './serve.ts';

export const AT_ONCE = 32;

/** How often some work is done in a second, with `AT_ONCE` under way. */
export async function perSecond(work: () => Promise<unknown>, seconds: number): Promise<number> {
  const began = performance.now();
  let done = 0;
  async function lane(): Promise<void> {
    for (; performance.now() - began < seconds * 1000; done += 1) await work();
  }
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  return (done * 1000) / (performance.now() - began);
}

/** Runs a measurement with the baseline for gifts: a route that inserts one row in the same database. */
export async function withBareRoute<Result>(
  { pool, databaseUrl }: Served,
  measure: (insertRow: () => Promise<unknown>) => Promise<Result>,
): Promise<Result> {
  await pool.query(
    'create table if not exists bare_rows (id bigserial primary key, amount_minor bigint)',
  );
  const bare = await startProgram(['--import', 'tsx', 'bench/support/bare-server.ts'], {
    DATABASE_URL: databaseUrl,
  });
  try {
    return await measure(() => call(`${bare.origin}/rows`, {}, '{"amount_minor":5000}'));
  } finally {
    await bare.stop();
    await pool.query('drop table bare_rows');
  }
}
