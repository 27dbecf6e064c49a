import { expect } from 'vitest';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { RUNS, test } from '#server/testing/test-tree.ts';

const fileOf = (...rows) => ['Name,Code,Parent,Bank,Account number', ...rows].join('\n');
const itemsOf = ({ admin }, { _id }) => admin.list(`${RUNS}/${_id}/items`);
const statesOf = async (tree, run) =>
  Object.fromEntries(
    (await itemsOf(tree, run)).map(({ name, status, doubts }) => [name, [status, ...doubts]]),
  );

async function approve(tree, order = { filters: { q: 'bulk' } }) {
  const run = await ok(tree.admin.post(RUNS, { action: 'approve', ...order }));
  await tree.sweep();
  return run;
}

async function decide(tree, run, decision, ...names) {
  const ids = (await itemsOf(tree, run)).flatMap(({ _id, name }) =>
    names.includes(name) ? _id : [],
  );
  const answer = await outcome(tree.admin.post(`${RUNS}/${run._id}/${decision}`, { ids }));
  await tree.sweep();
  return answer;
}

test('a padded number, one used twice and a holder unlike the church wait until a person confirms them', async ({
  app,
  tree,
  office,
}) => {
  await tree.load(
    fileOf(
      'Bulk Plain,A,TEMA,Test Bank,1234567001',
      'Bulk Padded,B,TEMA,Test Bank,12345678',
      'Bulk Twin,C,TEMA,Test Bank,1234567003',
      'Bulk Twain,D,TEMA,Test Bank,1234567003',
      'Bulk Stranger,E,TEMA,MTN,0244123456',
      'Bulk Wallet,F,TEMA,MTN,244123457',
    ),
  );
  app.control({
    holders: {
      '1234567001': 'BULK PLAIN ASSEMBLY TEMA',
      '0012345678': 'BULK PADDED',
      '1234567003': 'BULK TWIN',
      '0244123456': 'KOFI MENSAH',
      '0244123457': 'BULK WALLET',
    },
  });
  const run = await approve(tree);
  expect(app.world.subaccounts.map(({ businessName }) => businessName).toSorted()).toEqual([
    'Bulk Plain',
    'Bulk Wallet',
  ]);
  expect(await statesOf(tree, run)).toEqual({
    'Bulk Plain': ['completed'],
    'Bulk Padded': ['held', 'padded'],
    'Bulk Twin': ['held', 'used_twice'],
    'Bulk Twain': ['held', 'used_twice', 'holder_unlike'],
    'Bulk Stranger': ['held', 'holder_unlike'],
    'Bulk Wallet': ['completed'],
  });
  const [first] = await itemsOf(tree, run);
  expect(first).toMatchObject({
    account_name: 'BULK PADDED',
    account_number: '0012345678',
    bank_name: 'Test Bank',
    live: false,
  });
  expect(
    await outcome(office.as('grace').post(`${RUNS}/${run._id}/confirm`, { ids: [first._id] })),
  ).toBe('forbidden');

  expect(await decide(tree, run, 'confirm', 'Bulk Padded', 'Bulk Twin', 'Bulk Plain')).toBe('ok');
  expect(await decide(tree, run, 'reject', 'Bulk Twain')).toBe('ok');
  expect(await decide(tree, run, 'confirm', 'Bulk Twain')).toBe('nothing_to_do');
  expect((await tree.admin.read(`${RUNS}/${run._id}`)).counts).toEqual({
    pending: 0,
    held: 1,
    completed: 4,
    failed: 0,
    cancelled: 1,
  });
  expect(app.world.subaccounts).toHaveLength(4);
  expect(await outcome(app.get('church/verify/E'))).not.toBe('ok');
  expect(await app.count("audit_entries where action = 'church.confirmed'")).toBe(2);
});

test('a confirmation is of the account that was shown, and of no other', async ({ app, tree }) => {
  await tree.load(fileOf('Bulk One,A,TEMA,Test Bank,1234567001'));
  const run = await approve(tree);
  app.control({ holders: { '1234567002': 'BULK ONE' } });
  await ok(
    tree.admin.send('PUT', `admin/churches/${(await tree.church('A'))._id}/setup`, {
      bank_code: '001',
      account_number: '1234567002',
    }),
  );
  await decide(tree, run, 'confirm', 'Bulk One');
  expect(await statesOf(tree, run)).toEqual({ 'Bulk One': ['held', 'changed'] });
  expect(app.world.subaccounts).toEqual([]);

  // Another run takes the church over from this one.
  expect(await statesOf(tree, await approve(tree))).toEqual({ 'Bulk One': ['completed'] });
  expect((await itemsOf(tree, run))[0].status).toBe('cancelled');
});

test('an application in a run waits too, and so does an account that a live church has', async ({
  app,
  tree,
}) => {
  const [application] = await tree.admin.list('admin/churches?status=pending');
  const run = await approve(tree, { ids: [application._id] });
  expect((await tree.admin.read(`admin/churches/${application._id}`)).status).toBe('pending');
  const [{ account_number: number }] = await itemsOf(tree, run);
  await decide(tree, run, 'confirm', application.name);
  expect((await tree.admin.read(`admin/churches/${application._id}`)).status).toBe('approved');

  await tree.load(fileOf(`Bulk Copy,A,TEMA,Test Bank,${number}`));
  app.control({ holders: { [number]: 'BULK COPY' } });
  expect(await statesOf(tree, await approve(tree))).toEqual({
    'Bulk Copy': ['held', 'used_twice'],
  });
});
