import { expect } from 'vitest';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { refusal, test } from '#server/testing/test-church.ts';

const TYPES = 'admin/offering-types';
const namesAt = async (app, code) =>
  (await app.get(`church/verify/${code}`)).body.offering_types.map(({ name }) => name);

test('a type reaches the churches chosen for it, and no giver meets two of one name, even after a move', async ({
  app,
  office,
}) => {
  const admin = office.as('admin');
  const { ACCRA, KUMASI, MADINA, GRACE, BETHEL } = office.ids;
  const under = (church_id) => [{ church_id, and_under: true }];
  const add = (names, churches?) => admin.post(TYPES, { names, churches });
  const levy = await ok(add({ en: 'Levy', de: 'Umlage' }, under(ACCRA)));
  await ok(add({ en: 'Office' }, [{ church_id: MADINA }]));
  expect((await namesAt(app, 'GRACE')).at(-1)).toBe('Levy');
  expect(await namesAt(app, 'BETHEL')).not.toContain('Levy');
  const lines = [{ offering_type_id: levy._id, amount_minor: 500 }];
  expect(await outcome(app.post('give/initialize', app.gift({ church_id: BETHEL, lines })))).toBe(
    'offering_type_not_accepted',
  );

  expect(await refusal(add({ en: 'Other', fr: 'DIME' }, under(KUMASI)))).toBe(
    'name_taken names.fr',
  );
  expect(await refusal(add({ en: 'levy' }))).toBe('name_taken names.en');
  expect(await refusal(add({ en: 'Dues', de: 'Umlage' }, [{ church_id: GRACE }]))).toBe(
    'name_taken names.de',
  );
  expect(await refusal(add({ en: 'Office' }, under(ACCRA)))).toBe('name_taken names.en');
  expect(await refusal(add({ en: 'Lost' }, under(levy._id)))).toBe('church_not_found churches');
  expect(
    await outcome(office.as('grace').post('church/offering-types', { names: { en: 'Levy' } })),
  ).toBe('name_taken');

  const own = await ok(
    office.as('bethel').post('church/offering-types', { names: { en: 'Levy' } }),
  );
  expect(await admin.list(`${TYPES}?made_by=churches&q=levy+bethel`)).toMatchObject([
    { _id: own._id, owner: { code: 'BETHEL' } },
  ]);
  expect(await outcome(admin.send('PUT', `${TYPES}/${own._id}`, { churches: [] }))).toBe(
    'own_type',
  );
  expect(await outcome(admin.send('PUT', `${TYPES}/${levy._id}`, { churches: [] }))).toBe(
    'name_taken',
  );
  await ok(office.move('BETHEL', 'MADINA'));
  expect((await namesAt(app, 'BETHEL')).slice(-2)).toEqual([
    'Levy (Accra Area)',
    'Levy (Bethel Assembly)',
  ]);
});

test('types are ordered and renamed by one editor at a time, and one in use is archived but never removed', async ({
  app,
  office,
}) => {
  const admin = office.as('admin');
  const edit = ({ _id }, changes) => admin.send('PUT', `${TYPES}/${_id}`, changes);
  const remove = ({ _id }) => admin.send('DELETE', `${TYPES}/${_id}`);
  const [tithe, second, ...rest] = await admin.list(`${TYPES}?made_by=admins`);
  for (let times = 0; times < 2; times += 1)
    expect(await ok(admin.post(`${TYPES}/${second._id}/move`, { direction: 'up' }))).toMatchObject({
      place: 1,
    });
  await ok(edit(second, { names: { en: 'Collection', de: '' }, version: second.version }));
  expect(await outcome(edit(second, { archived: true, version: second.version }))).toBe(
    'stale_edit',
  );
  expect((await namesAt(app, 'GRACE')).slice(0, 2)).toEqual(['Collection', 'Tithe']);

  const gift = await office.paid();
  expect((await remove(tithe)).body).toMatchObject({
    code: 'in_use',
    details: [{ field: 'gifts' }],
  });
  await ok(edit(tithe, { archived: true }));
  expect(await namesAt(app, 'GRACE')).not.toContain('Tithe');
  expect((await admin.read(`admin/transactions/${gift._id}`)).lines[0].names.en).toBe('Tithe');
  const twin = await ok(admin.post(TYPES, { names: { en: 'Tithe' } }));
  expect(await outcome(edit(tithe, { archived: false }))).toBe('name_taken');

  for (const type of [twin, ...rest]) await ok(remove(type));
  for (const last of [
    remove(second),
    edit(second, { archived: true }),
    edit(second, { churches: [{ church_id: office.ids.GRACE }] }),
  ])
    expect(await outcome(last)).toBe('last_type');
  await ok(edit(tithe, { archived: false }));
  const audited = await app.rows(
    "select distinct action from audit_entries where action like 'offering_type%' and person_id is not null order by 1",
  );
  expect(audited.map(({ action }) => action.split('.')[1])).toEqual([
    'added',
    'archived',
    'changed',
    'removed',
    'reordered',
    'restored',
  ]);
});
