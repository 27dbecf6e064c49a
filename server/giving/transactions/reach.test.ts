import { expect } from 'vitest';
import { rollUpTotals } from '#server/books/core/roll-up-totals.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import { ok, outcome, urn } from '#server/testing/test-accounts.ts';
import { GIFTS, SETTLEMENTS, test } from '#server/testing/test-church.ts';
import { BY_WALLET } from '#server/testing/test-member.ts';
import { eventually, serveSockets } from '#server/testing/test-sockets.ts';

const PLANS = 'church/recurring-offerings';
const LISTS = [GIFTS, SETTLEMENTS, 'church/disputes', PLANS];
const EXPORTS = [GIFTS, SETTLEMENTS, 'church/users'].map((list) => `${list}/export/all`);
const BY_CHURCH = [
  ...LISTS,
  ...EXPORTS,
  ...['stats', 'offerings-graph', 'churches'].map((at) => `church/dashboard/${at}`),
  ...['users', 'profile', 'offering-types', 'poster'].map((at) => `church/${at}`),
  `${GIFTS}/report`,
  `${GIFTS}/report/download`,
  `${SETTLEMENTS}/summary`,
];

test("another church's data cannot be reached by id, filter, cursor, search, export or report", async ({
  app,
  users,
  office,
}) => {
  const [grace, bethel] = [office.as('grace'), office.as('bethel')];
  const own = await office.paid({ church_id: office.ids.BETHEL, lines: app.lines({ Tithe: 700 }) });
  app.pass(1000);
  const gift = await office.paid({ note: 'Aseda' }, 'member');
  const plan = await office.as('member').plan({ method: BY_WALLET });
  const settlement = await office.settle();
  await app.act(gift, 'dispute');
  const counter = (await users.signIn('counter')).id;

  const byId = [
    `${GIFTS}/${gift._id}`,
    `${SETTLEMENTS}/${settlement._id}`,
    `${SETTLEMENTS}/${settlement._id}/transactions`,
    `church/users/${counter}`,
  ];
  for (const path of [...BY_CHURCH, ...byId]) {
    const atGrace = `${path}?church_id=${office.ids.GRACE}`;
    expect([(await grace.get(atGrace)).status, (await bethel.get(atGrace)).status], path).toEqual([
      200, 404,
    ]);
    const above = `${path}?church_id=${office.ids.BANTAMA}`;
    expect((await bethel.get(above)).status, path).toBe(404);
  }
  for (const path of byId) expect((await bethel.get(path)).status, path).toBe(404);
  const church_id = office.ids.GRACE;
  for (const change of [
    office.refund('bethel', gift, 100),
    bethel.post(`${SETTLEMENTS}/refresh`, { church_id }),
    bethel.post('church/users', { church_id, name: 'A', email: 'a@example.org', role: 'viewer' }),
    bethel.send('PUT', `church/users/${counter}`, { role: 'viewer' }),
    bethel.send('DELETE', `church/users/${counter}?church_id=${church_id}`),
    bethel.send('PUT', 'church/profile', { church_id, town: 'Elsewhere' }),
    bethel.post('church/payout-account/withdraw', { church_id }),
  ])
    expect((await change).status).toBe(404);

  for (const path of [
    ...LISTS.slice(1),
    ...[gift.reference, 'Aseda', 'Grace', '50.00'].map((q) => `${GIFTS}?q=${q}`),
    `${GIFTS}?settlement_id=${settlement._id}`,
    `${SETTLEMENTS}?q=${gift.reference}`,
    'church/users?q=Quaye',
  ]) {
    expect(await grace.list(path), path).toHaveLength(1);
    expect(await bethel.read(path), path).toMatchObject({ data: [], total: 0 });
  }
  // A foreign cursor would otherwise tell whether that gift is newer than one's own.
  for (const filter of [`cursor=${gift._id}`, `recurring_id=${plan._id}`])
    expect(await bethel.list(`${GIFTS}?${filter}`)).toEqual([]);
  const files = (await Promise.all(EXPORTS.map(bethel.read))).join('');
  expect(files).toContain(own.reference);
  expect(files).not.toMatch(/Grace|Quaye/u);
  expect((await bethel.read(`${GIFTS}/report`)).currencies[0].total.giving_minor).toBe(700);
  for (const role of ['counter', 'member'])
    expect(await outcome(office.as(role).get(GIFTS))).toBe('forbidden');
});

test('a gift is announced to its church and those above, and not to another or to one who has left', async ({
  app,
  users,
  office,
}) => {
  const { connect } = await serveSockets(app);
  const sockets = {};
  for (const role of ['grace', 'hq', 'bethel', 'member', 'counter']) {
    const session = await users.signIn(role);
    sockets[role] = { ...(await connect(session.access_token)), id: session.id };
  }
  let marks = 0;
  /** Announcements keep their order, so whatever came before the mark has been heard. */
  async function told() {
    marks += 1;
    await publishChange(app.ctx, 'support', 'everyone');
    await eventually(() => {
      for (const { heard } of Object.values(sockets))
        expect(heard.filter((topic) => topic === 'support')).toHaveLength(marks);
    });
    return Object.keys(sockets).filter((role) => {
      const { heard } = sockets[role];
      const isTold = heard.includes('church');
      heard.splice(0, Infinity, ...heard.filter((topic) => topic !== 'church'));
      return isTold;
    });
  }
  async function toldOfGift() {
    await told();
    await office.paid();
    await rollUpTotals(app.ctx);
    return told();
  }

  expect(await toldOfGift()).toEqual(['grace', 'hq', 'counter']);
  await ok(office.as('grace').send('DELETE', `church/users/${sockets.counter.id}`));
  await eventually(async () => expect(await toldOfGift()).toEqual(['grace', 'hq']));
});

test("upper levels and viewers get no giver's name, note, wallet or member number, and cannot search by them", async ({
  app,
  users,
  office,
}) => {
  const secrets = /Abena|Mensah|Aseda|4987\b|"101"|,101,/u;
  await office.hire('grace', 'viewer');
  const gift = await office.paid({ note: 'Aseda' }, 'member');
  await office.as('member').plan({ method: BY_WALLET, note: 'Aseda' });
  await ok(office.refund('grace', gift, 100, { reason: 'Abena asked' }));
  const { _id } = await office.settle();
  const places = [
    GIFTS,
    `${GIFTS}/${gift._id}`,
    `${GIFTS}/export/all`,
    `${SETTLEMENTS}/${_id}/transactions`,
    PLANS,
  ];
  const searches = [
    ...['abena mensah', 'aseda', '0551234987', '101'].map((q) => `${GIFTS}?q=${q}`),
    `${PLANS}?q=abena`,
  ];
  /** Random ids and references may hold the same digits. */
  const asText = (body) =>
    (Buffer.isBuffer(body) ? String(body) : JSON.stringify(body))
      .replaceAll(/[\da-f-]{36}/gu, '')
      .replaceAll(gift.reference, '');
  async function sightOf(role) {
    const { read, list } = office.as(role);
    const seen = [];
    for (const path of places) seen.push(secrets.test(asText(await read(path))));
    for (const path of searches) seen.push((await list(path)).length > 0);
    return [...new Set(seen)];
  }

  expect(await sightOf('grace')).toEqual([true]);
  for (const role of ['viewer', 'district', 'area', 'hq'])
    expect(await sightOf(role), role).toEqual([false]);
  // They all have the reference, which shows nothing of the payer.
  expect(asText(await ok(app.get(`give/verify?reference=${gift.reference}`)))).not.toMatch(secrets);
  expect(asText(await office.as('member').read(`give/verify?reference=${gift.reference}`))).toMatch(
    secrets,
  );

  await ok(
    office.as('admin').send('PUT', `admin/permissions/users/${(await users.signIn('area')).id}`, {
      roles: [{ key: 'administrator', church_id: office.ids.ACCRA }],
      special_allow: [urn('Giver', office.ids.GRACE, 'CanView')],
    }),
  );
  expect(await sightOf('area')).toEqual([true]);
});

test('an anonymous gift shows its own church nothing of its giver', async ({ office }) => {
  const grace = office.as('grace');
  const gift = await office.paid({ anonymous: true, note: 'For the roof' }, 'member');
  const shown = await grace.read(`${GIFTS}/${gift._id}`);
  expect([shown.giver, shown.note]).toEqual([null, undefined]);
  for (const { method } of [shown, ...shown.attempts])
    expect(method).toEqual({ kind: 'mobile_money', network: 'mtn' });
  for (const q of ['abena', '0551234987', '101'])
    expect(await grace.list(`${GIFTS}?q=${q}`)).toEqual([]);
});
