import { sql } from 'drizzle-orm';
import { expect, vi } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { INTEGRITY_CHECKS } from '#server/app.ts';
import { test } from '#server/testing/test-app.ts';
import { ledgerCheckSweeper } from './check-ledger.ts';
import { beginCheck, lastLedgerCheck, runningCheck } from './ledger-checks.ts';

const rule = (name, query) => ({ rule: name, offenders: sql.raw(query) });
const FIRST = rule('First', "select 'x' as offender");
const ENDLESS = rule(
  'Long',
  'select pg_sleep(600)::text as offender from (select count(*) from ledger_entries) all_of_it',
);
const SLEEPING = "pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()";

test('a long rule holds up no gift, and after a stop or a crash another process goes on from it', async ({
  app,
}) => {
  const { ctx } = app;
  async function reachTheLongRule(stopping?) {
    const running = ledgerCheckSweeper(ctx, [FIRST, ENDLESS]).run(stopping);
    await vi.waitFor(async () => expect(await app.count(SLEEPING)).toBe(1), { timeout: 60_000 });
    return { ended: running.catch(() => 'crashed') };
  }
  await beginCheck(ctx, {});
  const stopping = new AbortController();
  const stopped = await reachTheLongRule(stopping.signal);

  await ledgerCheckSweeper(ctx, [FIRST, ENDLESS]).run();
  await beginCheck(ctx, {});
  const gift = await app.give(app.gift());
  await app.act(gift, 'approve');
  expect(await app.statusOf(gift)).toBe('success');

  stopping.abort();
  expect(await stopped.ended).toBeUndefined();
  const crashed = await reachTheLongRule();
  await app.rows(`select pg_terminate_backend(pid, 60000) from ${SLEEPING}`);
  expect(await crashed.ended).toBe('crashed');
  expect(await runningCheck(ctx.db)).toMatchObject({ checked: ['First'], failures: 0 });

  const noLimit = "select 'x' as offender where current_setting('statement_timeout') <> '0'";
  await ctx.db.transaction(async (db) => {
    await db.execute(sql`set local statement_timeout = '1min'`);
    await ledgerCheckSweeper({ ...ctx, db }, [FIRST, rule('Long', noLimit)]).run();
  });
  expect(await lastLedgerCheck(ctx.db)).toMatchObject({
    rule_count: 2,
    broken: [{ rule: 'First', count: 1 }],
  });
});

test('a change that commits after a night has begun is checked on the next', async ({ app }) => {
  const sweeper = ledgerCheckSweeper(app.ctx, INTEGRITY_CHECKS);
  async function brokenNextNight() {
    app.pass(DAY_MS);
    await sweeper.run();
    return (await lastLedgerCheck(app.ctx.db)).broken;
  }
  await app.act(await app.give(app.gift()), 'approve');
  expect(await brokenNextNight()).toEqual([]);
  await app.ctx.db.transaction(async (tx) => {
    await tx.execute(sql`update gifts set posted_day = posted_day + 1`);
    expect(await brokenNextNight()).toEqual([]);
  });
  expect(await brokenNextNight()).toHaveLength(1);
  await app.rows('update gifts set posted_day = posted_day - 1');
});
