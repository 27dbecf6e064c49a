import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { test } from '#server/testing/test-app.ts';

const namesAt = async (app, path, headers?) =>
  (await app.get(path, headers)).body.data.map((row) => row.name);
const idAt = async (app, path, name) =>
  (await app.get(path)).body.data.find((row) => row.name === name)._id;

test('a church is verified by id or by code, however typed, without its payout details', async ({
  app,
}) => {
  expect(app.grace).toMatchObject({
    name: 'Grace Assembly',
    code: 'GRACE',
    currency: 'GHS',
    fee_basis_points: 195,
  });
  expect((await app.get(`church/verify/${app.grace._id}`)).body).toEqual(app.grace);
  expect((await app.get('church/verify/%20grace')).body).toEqual(app.grace);
  expect(JSON.stringify(app.grace)).not.toContain('ACCT_');
  expect((await app.get('church/verify/NOWHERE')).body.code).toBe('church_not_found');
  expect((await app.get('church/verify/NEWDAWN')).body.code).toBe('church_not_approved');
});

test('search goes by name, town or code, without special letters or wildcards', async ({ app }) => {
  const search = (q, kind = 'churches') =>
    namesAt(app, `search/${kind}/autocomplete?q=${encodeURIComponent(q)}`);
  expect(await search('odo nyame')).toEqual(['Nyame Yɛ Ɔdɔ Assembly']);
  expect(await search('ƆDƆ')).toEqual(['Nyame Yɛ Ɔdɔ Assembly']);
  expect(await search('madina')).toEqual(['Madina District', 'Grace Assembly']);
  expect(await search('madina', 'assemblies')).toEqual(['Grace Assembly']);
  expect((await search('ho'))[0]).toBe('Ho Area');
  expect(await search('%')).toEqual([]);
});

test('the tree is walked from a region down, and a path that skips is refused', async ({ app }) => {
  const region = `regions/${await idAt(app, 'regions', 'Greater Accra')}`;
  const area = `areas/${await idAt(app, `${region}/areas`, 'Accra Area')}`;
  const district = await idAt(app, `${region}/${area}/districts`, 'Madina District');
  const assemblies = ['Grace Assembly', 'New Dawn Assembly', 'Shalom Assembly'];
  expect(await namesAt(app, `${region}/${area}/districts/${district}/assemblies`)).toEqual(
    assemblies,
  );
  expect(await namesAt(app, `church-map?parent_id=${district}&sort=-name`)).toEqual(
    assemblies.toReversed(),
  );

  const ashanti = await idAt(app, 'regions', 'Ashanti');
  for (const path of [
    `regions/${ashanti}/${area}/districts`,
    `${region}/${area}/districts/${app.grace._id}/assemblies`,
    `regions/${randomUUID()}/areas`,
    `church-map/${randomUUID()}`,
  ]) {
    expect((await app.get(path)).status).toBe(404);
  }
});

test('the map gives the line above a church, and its top holds areas without a region', async ({
  app,
}) => {
  const { ancestors } = (await app.get(`church-map/${app.grace._id}`)).body;
  expect(ancestors.map((church) => church.code)).toEqual(['HQ', 'ACCRA', 'MADINA']);
  expect(await namesAt(app, 'church-map')).toContain('Europe Area');
});

test("offering types are the church's own and the common ones, in the caller's language", async ({
  app,
}) => {
  const path = `offering-types?church_id=${app.grace._id}`;
  expect(await namesAt(app, path)).toEqual([
    'Tithe',
    'Offering',
    'Missions',
    'Thanksgiving',
    'Building fund',
  ]);
  expect((await namesAt(app, path, { 'accept-language': 'nl, pt-PT;q=0.8' }))[0]).toBe('Dízimo');

  await app.rows(
    `update offering_types set archived_at = now() where id = '${app.typeId('Missions')}'`,
  );
  expect(await namesAt(app, 'offering-types')).toEqual(['Tithe', 'Offering', 'Thanksgiving']);
  expect(
    (await app.post('give/initialize', app.gift({ lines: app.lines({ Missions: 100 }) }))).status,
  ).toBe(422);
});

test('lists are paged, up to 500 rows', async ({ app }) => {
  const { body } = await app.get('regions?limit=5&page=4');
  expect(body).toMatchObject({ data: [{ name: 'Western North' }], total: 16, page: 4, limit: 5 });
  for (const [query, field] of [
    ['limit=501', 'limit'],
    ['page=0', 'page'],
    ['page=x', 'page'],
    ['q=%00', 'q'],
  ]) {
    expect((await app.get(`church-map?${query}`)).body.details[0].field).toBe(field);
  }
});

test('countries and fixed lists come in the language asked for', async ({ app }) => {
  expect((await app.get('countries?q=deutsch', { 'accept-language': 'de' })).body.data).toEqual([
    { _id: 'DE', name: 'Deutschland', calling_code: '+49' },
  ]);
  const { body } = await app.get('geo-data');
  expect(body.countries).toHaveLength((await app.get('countries')).body.data.length);
  expect(body.time_zones).toContain('Africa/Accra');
});

test("banks are every page of the gateway's list, kept for when it is down", async ({ app }) => {
  const down = { faults: [{ kind: 'error', path: '/bank', times: null }] };
  app.control(down);
  expect((await app.get('banks')).body.code).toBe('gateway_unavailable');
  app.control({});
  expect((await app.get('banks')).body.total).toBe(6);

  app.control(down);
  app.pass(2 * DAY_MS);
  expect(await namesAt(app, 'banks?kind=mobile_money')).toEqual(['AT Money', 'MTN', 'Telecel']);
});
