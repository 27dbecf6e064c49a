import { expect } from 'vitest';
import { SECOND_MS } from '#common/platform/durations.ts';
import { statementsDuring } from '#server/testing/statements-during.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { SETTLEMENTS, test } from '#server/testing/test-church.ts';
import { eventually, serveSockets } from '#server/testing/test-sockets.ts';
import { rollUpTotals } from '../core/roll-up-totals.ts';

const STATS = 'church/dashboard/stats';
const PARTS = [
  STATS,
  'church/dashboard/offerings-graph',
  'church/dashboard/churches',
  `${SETTLEMENTS}/summary`,
];
const givenToday = async (asking) => (await ok(asking)).currencies[0].today.current.giving_minor;
const sumsDuring = async (work) =>
  (await statementsDuring(work)).filter((text) => text.includes('ledger_totals')).length;

/** An app with an open socket for each role that is named. Those of one role are one session's tabs. */
async function openApps(app, users, roles) {
  const { connect } = await serveSockets(app);
  const sessions = {};
  const apps = [];
  for (const role of roles) {
    sessions[role] ??= await users.signIn(role);
    apps.push({ ...sessions[role], ...(await connect(sessions[role].access_token)) });
  }
  return apps;
}

async function announce(app, apps) {
  await rollUpTotals(app.ctx);
  await eventually(() => expect(apps.every(({ heard }) => heard.includes('church'))).toBe(true));
}

test('50 open dashboards sum the totals as often as one does, and show a gift once it is announced', async ({
  app,
  office,
  users,
}) => {
  const apps = await openApps(
    app,
    users,
    Array.from({ length: 50 }, () => 'district'),
  );
  const refresh = async (some) => {
    for (const each of some) await Promise.all(PARTS.map((path) => ok(each.get(path))));
  };
  const one = await sumsDuring(() => refresh(apps.slice(0, 1)));
  expect(one).toBeGreaterThan(0);

  await office.paid();
  await announce(app, apps);
  expect(await givenToday(apps[1].get(STATS))).toBe(50_00);
  app.pass(3 * SECOND_MS);
  expect(await sumsDuring(() => refresh(apps))).toBe(one);
});

test('an app that asks again, and a program with no socket, see a gift that is not announced yet', async ({
  app,
  office,
  users,
}) => {
  const [district] = await openApps(app, users, ['district']);
  expect(await givenToday(district.get(STATS))).toBe(0);
  await office.paid();
  expect(await givenToday(district.get(STATS))).toBe(50_00);
  await office.paid();
  expect(await givenToday(office.as('district').get(STATS))).toBe(100_00);
});

test('a shared dashboard shows nobody more than their own rights allow', async ({
  app,
  office,
  users,
}) => {
  const [{ code }] = await app.rows(
    "select code from churches where level = 'district' and code <> 'MADINA'",
  );
  await ok(office.move('GRACE', code));
  await office.paid();
  await ok(office.move('GRACE', 'MADINA'));
  const [grace, district, bethel] = await openApps(app, users, ['grace', 'district', 'bethel']);
  const path = `${STATS}?church_id=${office.ids.GRACE}`;

  expect(await givenToday(grace.get(path))).toBe(50_00);
  expect(await givenToday(district.get(path))).toBe(0);
  expect(await outcome(bethel.get(path))).toBe('church_not_found');
});
