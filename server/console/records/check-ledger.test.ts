import { sql } from 'drizzle-orm';
import { expect } from 'vitest';
import { DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { INTEGRITY_CHECKS } from '#server/app.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { test } from '#server/testing/test-church.ts';
import { pastTheGuards } from '#server/testing/test-database.ts';
import { ledgerCheckSweeper } from './check-ledger.ts';
import { lastLedgerCheck } from './ledger-checks.ts';

const SOUND = { rule: 'Sound', offenders: sql`select 'x' as offender where false` };
const BROKEN = { rule: 'Broken', offenders: sql`select 'x' as offender` };
const ALERTS = "notifications where kind = 'ledger_broken'";

test('each night has one check, at its hour or as soon after as a process has settled', async ({
  app,
}) => {
  const processes = [1, 2].map(() => ledgerCheckSweeper(app.ctx, [SOUND]));
  async function nightsAt(instant) {
    app.setTime(instant);
    await Promise.all(processes.map((each) => each.run()));
    const rows = await app.rows('select night::text from ledger_checks where at is not null');
    return rows.map(({ night }) => night).toSorted();
  }
  expect(await nightsAt('2027-01-03T09:50:00Z')).toEqual([]);
  expect(await nightsAt('2027-01-03T09:52:00Z')).toEqual(['2027-01-03']);
  expect(await nightsAt('2027-01-04T01:59:00Z')).toEqual(['2027-01-03']);
  expect(await nightsAt('2027-01-04T02:00:00Z')).toEqual(['2027-01-03', '2027-01-04']);
  expect(await app.count("audit_entries where action = 'ledger.checked'")).toBe(2);
});

test('books that disagree are shown in the console, and told to the admins who may see it', async ({
  app,
  office,
}) => {
  const admin = office.as('admin');
  await ok(admin.put('auth/profile', { language: 'de' }));
  await app.act(await app.give(app.gift()), 'approve');
  const shift = (by) =>
    pastTheGuards(app.ctx.db, `update ledger_totals set amount_minor = amount_minor + ${by}`);
  const progress = { done: 0, rule_count: INTEGRITY_CHECKS.length };
  expect(await ok(admin.post('admin/ledger-checks'))).toEqual({ running: progress });
  await ok(admin.post('admin/ledger-checks'));
  expect(await admin.read('admin/dashboard/attention')).toMatchObject({
    ledger_check: null,
    ledger_check_running: progress,
  });

  await shift(1);
  await ledgerCheckSweeper(app.ctx, INTEGRITY_CHECKS).run();
  await shift(-1);
  await app.sweep();
  expect(await app.count('ledger_checks')).toBe(1);
  expect(await admin.read('admin/dashboard/attention')).toMatchObject({
    ledger_check_running: null,
    ledger_check: {
      rule_count: INTEGRITY_CHECKS.length,
      broken: expect.arrayContaining([
        { rule: "Every church's totals equal its ledger lines", count: expect.any(Number) },
      ]),
    },
  });
  expect(await admin.list('auth/notifications')).toContainEqual(
    expect.objectContaining({ kind: 'ledger_broken', link: '/admin' }),
  );
  expect(app.world.mail.filter(({ subject }) => subject.includes('Hauptbuch'))).toMatchObject([
    { to: expect.stringContaining('admin@example.org') },
  ]);

  // Checking again by hand tells nobody twice. Each night does, but not an admin who may not look.
  const sweeper = ledgerCheckSweeper(app.ctx, [BROKEN]);
  await ok(admin.post('admin/ledger-checks'));
  await sweeper.run();
  expect(await app.count(ALERTS)).toBe(1);
  app.pass(DAY_MS);
  await sweeper.run();
  expect(await app.count(ALERTS)).toBe(2);
  await app.rows(`insert into special_rules (account_id, effect, resource, actions)
    select id, 'deny', 'urn:offertory:Settlement:*', '{CanView}' from accounts where kind = 'admin'`);
  app.pass(DAY_MS);
  await sweeper.run();
  expect(await app.count(ALERTS)).toBe(2);
});

test('a rule whose query keeps failing is reported as unchecked, and the rest are checked', async ({
  app,
  office,
}) => {
  const failing = { rule: 'Failing', offenders: sql`select (1 / 0)::text as offender` };
  const sweeper = ledgerCheckSweeper(app.ctx, [failing, BROKEN]);
  await ok(office.as('admin').post('admin/ledger-checks'));
  for (const minutes of [0, 0, 0, 5]) {
    app.pass(minutes * MINUTE_MS);
    await sweeper.run();
    expect(await lastLedgerCheck(app.ctx.db)).toBeNull();
  }
  app.pass(5 * MINUTE_MS);
  await sweeper.run();
  expect((await lastLedgerCheck(app.ctx.db)).broken).toEqual([
    { rule: 'Failing', count: null },
    { rule: 'Broken', count: 1 },
  ]);
  expect(await app.count(ALERTS)).toBe(1);
});
