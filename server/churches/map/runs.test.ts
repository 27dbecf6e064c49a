import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { RUNS, test } from '#server/testing/test-tree.ts';

const fileOf = (...rows) =>
  ['Name,Code,Parent,Bank,Account number,Admin name,Admin email', ...rows].join('\n');
const itemsOf = async (admin, { _id }) =>
  (await admin.list(`${RUNS}/${_id}/items`)).map(({ name, status, error, live }) => [
    name,
    error ?? status,
    live,
  ]);

test('a run takes churches live and invites their administrators, and what failed is mended and tried again', async ({
  app,
  tree,
  office,
  users,
}) => {
  const { admin } = tree;
  await tree.load(
    fileOf(
      'Bulk A,A,TEMA,MTN,244123456,Ama,ama@example.org',
      'Bulk B,B,TEMA,Test Bank,0012345678,Kofi,wrong@example.org',
      'Bulk C,C,TEMA,Test Bank,1234560000,Esi,esi@example.org',
      'Bulk D,D,TEMA,Test Bank,1234567891,Admin,d@example.org',
      'Bulk E,E,TEMA',
    ),
  );
  // An import refuses an admin's address, but one can become an admin's before the run.
  await app.rows(
    `update church_setups set admin_email = 'admin@example.org' where admin_email = 'd@example.org'`,
  );
  app.control({
    holders: {
      '0244123456': 'BULK A',
      '0012345678': 'BULK B',
      '1234567892': 'BULK C',
      '1234567891': 'BULK D',
    },
  });
  const order = { action: 'approve', filters: { q: 'bulk' } };
  expect(await ok(admin.post(`${RUNS}/preview`, order))).toEqual({
    ready: 4,
    applications: 0,
    left_out: 1,
  });
  const run = await ok(admin.post(RUNS, order));
  expect(await outcome(admin.post(RUNS, order))).toBe('nothing_to_do');
  const prepare = async (code, body) =>
    admin.send('PUT', `admin/churches/${(await tree.church(code))._id}/setup`, body);
  const account = { bank_code: '001', account_number: '1234567892' };
  expect(await outcome(prepare('A', account))).toBe('approval_in_progress');

  await Promise.all([tree.sweep(), tree.sweep()]);
  expect(await itemsOf(admin, run)).toEqual([
    ['Bulk C', 'account_not_resolved', false],
    ['Bulk D', 'contact_taken', true],
    ['Bulk A', 'completed', true],
    ['Bulk B', 'completed', true],
  ]);
  expect(app.world.subaccounts.map(({ accountNumber }) => accountNumber).toSorted()).toEqual([
    '0012345678',
    '0244123456',
    '1234567891',
  ]);
  await ok(app.get('church/verify/A'));
  await office.accept('ama');
  expect(await office.as('ama').read('church/profile')).toMatchObject({
    code: 'A',
    permissions: { manage_users: true },
  });
  expect(await outcome(prepare('A', account))).toBe('church_live');
  expect(await outcome(prepare('A', { admin_name: 'Usurper', admin_email: 'u@example.org' }))).toBe(
    'has_administrator',
  );

  await ok(prepare('C', account));
  await ok(prepare('D', { admin_name: 'Yaw', admin_phone: '0244000111' }));
  const retry = await ok(admin.post(RUNS, { action: 'approve', left_by: run._id }));
  await tree.sweep();
  expect((await admin.read(`${RUNS}/${retry._id}`)).counts).toMatchObject({
    completed: 2,
    failed: 0,
  });
  expect(app.world.subaccounts).toHaveLength(4);

  const { link } = await users.latest('esi@example.org');
  await ok(prepare('B', { admin_name: 'Kofi', admin_email: 'kofi@example.org' }));
  expect((await ok(admin.post(RUNS, { ...order, action: 'invite' }))).total).toBe(3);
  await tree.sweep();
  expect((await users.latest('esi@example.org')).link).not.toBe(link);
  expect(await admin.list(`church/users?church_id=${(await tree.church('B'))._id}`)).toMatchObject([
    { email: 'kofi@example.org', status: 'invited' },
  ]);
});

test('a run keeps within the budget, outlives a lost reply, can be stopped, and ends with its starter’s rights', async ({
  app,
  tree,
}) => {
  const { admin } = tree;
  await tree.load(fileOf(...[1, 2, 3, 4, 5].map((n) => `Slow ${n},S${n},TEMA,MTN,024412345${n}`)));
  const holders = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`024412345${n}`, `SLOW ${n}`]));
  app.control({ holders });
  const ids = (await admin.list('admin/churches?q=slow&sort=name')).map(({ _id }) => _id);
  const start = (chosen) => ok(admin.post(RUNS, { action: 'approve', ids: chosen }));
  const seen = ({ _id }) => admin.read(`${RUNS}/${_id}`);

  const { gatewayCallsPerMinute: budgets } = app.ctx.config;
  const { subaccounts: usual } = budgets;
  budgets.subaccounts = 4;
  const slow = await start(ids.slice(0, 3));
  await tree.sweep();
  await tree.sweep();
  expect(await seen(slow)).toMatchObject({
    waits_for_gateway: true,
    counts: { completed: 2, pending: 1 },
  });
  budgets.subaccounts = usual;
  app.pass(MINUTE_MS);
  await tree.sweep();
  expect((await seen(slow)).counts.completed).toBe(3);

  const lost = await start([ids[3]]);
  app.control({ holders, faults: [{ kind: 'drop_reply', path: '/subaccount', times: null }] });
  await tree.sweep();
  expect(await itemsOf(admin, lost)).toEqual([['Slow 4', 'gateway_unavailable', false]]);
  app.control({ holders });
  app.pass(MINUTE_MS);
  await tree.sweep();
  expect(await itemsOf(admin, lost)).toEqual([['Slow 4', 'completed', true]]);
  expect(app.world.subaccounts).toHaveLength(4);

  const stopped = await start([ids[4]]);
  expect((await ok(admin.post(`${RUNS}/${stopped._id}/cancel`))).counts.cancelled).toBe(1);
  const [application] = await admin.list('admin/churches?status=pending');
  const { _id: held } = await start([application._id]);
  await tree.sweep();
  const [item] = await admin.list(`${RUNS}/${held}/items`);
  await ok(admin.post(`${RUNS}/${held}/confirm`, { ids: [item._id] }));
  await tree.sweep();
  expect((await admin.read(`admin/churches/${application._id}`)).status).toBe('approved');

  await start([ids[4]]);
  await app.rows("update accounts set status = 'deactivated' where email = 'admin@example.org'");
  await tree.sweep();
  expect(await app.count("church_run_items where error = 'forbidden'")).toBe(1);
  expect(app.world.subaccounts).toHaveLength(5);
});
