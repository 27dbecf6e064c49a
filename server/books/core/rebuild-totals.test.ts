import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { test } from '#server/testing/test-church.ts';
import { rebuildTotals } from './rebuild-totals.ts';
import { rollUpTotals } from './roll-up-totals.ts';

test('wrong totals are summed again to what each level saw before, and later gifts count once', async ({
  app,
  office,
}) => {
  const dashboards = () =>
    Promise.all(
      [...['grace', 'district', 'hq'].map((role) => [role, 'stats']), ['hq', 'churches']].map(
        async ([role, part]) => (await office.as(role).read(`church/dashboard/${part}`)).currencies,
      ),
    );
  const first = await office.paid({ lines: app.lines({ Tithe: 7000, Missions: 3000 }) }, 'member');
  app.pass(DAY_MS);
  await office.refunded('grace', first, 1001);
  await office.paid({}, 'member');
  await office.paid();
  await rollUpTotals(app.ctx);
  const before = await dashboards();
  expect(await rebuildTotals(app.ctx)).toEqual({ days: 0, periods: 0 });

  for (const tamper of [
    'update ledger_totals set amount_minor = amount_minor + 1',
    "delete from ledger_totals where kind = 'gift_refund'",
    'update ledger_rollups set amount_minor = amount_minor * 2',
    'update ledger_rollups set posted_day = posted_day - 400',
    'update ledger_branch_figures set gift_count = gift_count + 1',
    'update ledger_branch_figures set posted_day = posted_day - 400',
    'delete from ledger_branch_figures',
    'update ledger_givers set giver_count = giver_count + 1',
    'truncate ledger_totals, ledger_rollups, ledger_givers, ledger_giver_marks',
  ]) {
    await app.rows(tamper);
    expect(await app.brokenRules(), tamper).not.toEqual([]);
    await rebuildTotals(app.ctx);
    expect([await app.brokenRules(), await dashboards()], tamper).toEqual([[], before]);
  }
  expect(await app.count("audit_entries where action = 'ledger.totals_rebuilt'")).toBe(9);

  // One gift that the roll-ups do not hold yet, and one after, from a giver who has been counted.
  await office.paid({}, 'member');
  await app.rows('delete from ledger_rollups');
  await rebuildTotals(app.ctx);
  await office.paid({}, 'member');
  await rollUpTotals(app.ctx);
  expect(await app.brokenRules()).toEqual([]);
});
