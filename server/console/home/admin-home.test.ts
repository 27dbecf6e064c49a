import { expect } from 'vitest';
import { HOUR_MS } from '#common/platform/durations.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { test, total } from '#server/testing/test-church.ts';

test('the home counts giving, people and what waits, and its checklist follows the facts', async ({
  app,
  office,
}) => {
  const admin = office.as('admin');
  const read = (what) => admin.read(`admin/dashboard/${what}`);
  expect(await read('attention')).toMatchObject({
    concerns: { churches_waiting: 1, disputes: 0 },
    ledger_check: null,
    set_up: { church: true, gift: false, second_admin: false, name: false },
  });
  expect(await read('counters')).toEqual({ pending: 1, disburse: 0 });

  await app.act(await app.give(app.gift()), 'approve');
  await ok(office.as('member').post('auth/check'));
  const { currencies, accounts } = await read('stats');
  expect(currencies[0].today.current).toMatchObject({ giving_minor: 5000, gift_count: 1 });
  expect((await read('graph')).currencies[0].points.at(-1).giving_minor).toBe(5000);
  const { points } = await read('signups-graph?time_zone=Pacific/Kiritimati&interval=day');
  expect(points.at(-1)).toEqual({ day: '2027-01-03', members: 2, church_users: 9 });
  expect(total(points, 'members') + total(points, 'church_users')).toBe(accounts.total);
  expect((await read('online')).total).toBe(2);
  app.pass(HOUR_MS / 2);
  expect(await read('online')).toMatchObject({ total: 1, data: [{ name: 'Naomi Sarpong' }] });

  expect((await read('attention')).set_up.gift).toBe(true);
});

test('the search finds people, churches and references, and only what the admin may see', async ({
  app,
  office,
  users,
}) => {
  await ok(office.as('member').send('PUT', 'auth/profile', { name: 'Yaa Ɔsɛe' }));
  const gift = await app.give(app.gift());
  const admin = await users.signIn('admin');
  const find = async (q, client = admin) =>
    (await ok(client.get(`admin/search?q=${encodeURIComponent(q)}`))).data.map(
      ({ kind, name }) => `${kind} ${name}`,
    );

  for (const q of ['Osee yaa', 'ƆSƐE YAA', '024 000 2000', 'Member@Example.org'])
    expect(await find(q), q).toContain('user Yaa Ɔsɛe');
  expect(await find('bethel')).toEqual(['church Bethel Assembly', 'user Mercy Frimpong']);
  expect(await find('sarpong')).toContain('admin Naomi Sarpong');
  expect(await find('+233240002002')).toEqual([expect.stringMatching(/^member /)]);
  for (const q of [gift.reference.slice(0, 8).toLowerCase(), `${gift.reference}-1`])
    expect(await find(q)).toEqual([`gift ${gift.reference}`]);
  expect(await find('%_')).toEqual([]);

  const bare = await users.addAdmin(admin, 'bare');
  for (const q of ['osee', 'bethel', 'sarpong', gift.reference])
    expect(await find(q, bare)).toEqual([]);
  expect(await ok(bare.get('admin/dashboard/attention'))).toEqual({ concerns: {} });
  expect(await ok(bare.get('admin/dashboard/counters'))).toEqual({});
});
