import { expect } from 'vitest';
import { ok } from '#server/testing/test-accounts.ts';
import { test } from '#server/testing/test-ussd.ts';

const TYPES = 'admin/offering-types';

test('a printed dial string opens its own offering type or none, whatever becomes of the list', async ({
  ussd,
  office,
}) => {
  const admin = office.as('admin');
  const menu = async () => (await ussd.dial([ussd.grace])).screen;
  const opens = async (key) => (await ussd.dial([ussd.grace, key, 50])).screen.split('\n')[1];
  const type = async (name) => (await admin.list(TYPES)).find((each) => each.name === name);
  async function archive(name, archived) {
    const { _id, version } = await type(name);
    await ok(admin.put(`${TYPES}/${_id}`, { archived, version }));
  }
  const printed = await menu();
  expect(await opens(2)).toBe('Offering');

  await ok(admin.post(`${TYPES}/${(await type('Offering'))._id}/move`, { direction: 'up' }));
  expect([await opens(1), await opens(2)]).toEqual(['Tithe', 'Offering']);
  expect(await menu()).toBe(printed);

  await archive('Tithe', true);
  expect((await ussd.dial([ussd.grace, 1, 50])).screen).toMatch(/^That is not a choice/);
  expect(await opens(2)).toBe('Offering');
  await archive('Tithe', false);
  expect(await menu()).toBe(printed);
});

test('the key of a type that was removed goes to no other', async ({ app, ussd, office }) => {
  const admin = office.as('admin');
  async function add(en) {
    const { _id } = await ok(admin.post(TYPES, { names: { en } }));
    await ussd.dial([ussd.grace]);
    const [{ key }] = await app.rows(
      `select key from ussd_type_keys where offering_type_id = '${_id}'`,
    );
    return { _id, key };
  }
  const roof = await add('Roof');
  expect((await ussd.dial([ussd.grace, roof.key])).screen).toMatch(/^Roof/);
  await ok(admin.send('DELETE', `${TYPES}/${roof._id}`));
  const bus = await add('Bus');

  expect((await ussd.dial([ussd.grace, roof.key])).screen).toMatch(/^That is not a choice/);
  expect((await ussd.dial([ussd.grace, bus.key])).screen).toMatch(/^Bus/);
});
