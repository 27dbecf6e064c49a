import { expect } from 'vitest';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { HOUSEHOLDS, ROLL, RUNS, test as base } from '#server/testing/test-roll.ts';
import { sweepStatements } from './sweep-statements.ts';

const ORDER = { from: '2027-01-01', to: '2027-12-31', by: 'household', delivery: 'email' };

const test = base.extend({
  run: async ({ app, roll: { grace }, users }, use) =>
    use({
      preview: (more = {}) =>
        grace.read(`${RUNS}/preview?${new URLSearchParams({ ...ORDER, ...more })}`),
      /** Gives each statement's name, address and total. `meanwhile` happens once they are ordered. */
      async make(more = {}, meanwhile?) {
        const { _id } = await ok(grace.post(RUNS, { ...ORDER, ...more }));
        await meanwhile?.();
        await sweepStatements(app.ctx);
        await sweepStatements(app.ctx);
        const made = await grace.list(`${RUNS}/${_id}/statements`);
        expect(await grace.read(`${RUNS}/${_id}`)).toMatchObject({ status: 'completed' });
        return {
          rows: made.map(({ name, email, total_minor }) => [name, email, total_minor]),
          printed: async () => readPdf(await grace.read(`${RUNS}/${_id}/download`)),
        };
      },
      linkTo: async (address) => /statements\/\w+/u.exec((await users.inbox(address)).at(-1))[0],
      open: async (link, fact) =>
        (await readPdf(await ok(users.guest.post(link, { fact })))).join(),
    }),
});

/** Adds members who each gave an amount in cash. */
async function givers(roll, ...all) {
  const added = [];
  for (const [, fields] of all) added.push(await roll.add({ household: 'Zed', ...fields }));
  await roll.cash(added.map(({ person_id }, index) => [all[index][0], { person_id }]));
  return added;
}

const withdraw = (roll, { _id, household_id }) =>
  ok(
    roll.grace.put(`${HOUSEHOLDS}/${household_id}`, { members: [{ _id, joint_statement: false }] }),
  );

test('a child with the only email sees their own 5.00, whatever the parents choose', async ({
  roll,
  run,
}) => {
  const [ama, kojo] = await givers(
    roll,
    [500_00, { name: 'Ama', born_on: '1980-01-01' }],
    [300_00, { name: 'Kojo' }],
    [5_00, { name: 'Yaw', born_on: '2013-06-01', email: 'yaw@example.org' }],
  );
  expect(await run.preview()).toMatchObject({
    joint_count: 0,
    personal_counts: { not_chosen: 1, age_unknown: 1, minor: 1 },
    unconfirmed_count: 1,
  });
  await roll.chooseJoint(ama, kojo);
  // The child knows his mother's birthday, so his address does not do for her either.
  await ok(roll.grace.put(`${ROLL}/${ama._id}`, { email: 'yaw@example.org' }));
  expect(await run.preview()).toMatchObject({ joint_count: 1, personal_counts: { minor: 1 } });
  expect((await run.make()).rows).toEqual([
    ['Yaw', 'yaw@example.org', 5_00],
    ['Zed', null, 800_00],
  ]);
  expect(await run.open(await run.linkTo('yaw@example.org'), '1/6/2013')).toMatch(
    /^(?!.*(?:Ama|Kojo|00\.00)).*Yaw.*\b5\.00/u,
  );
});

test('two households of one name get a statement each, and one with no second fact is printed', async ({
  roll,
  run,
}) => {
  const [ama, kojo, esi] = await givers(
    roll,
    [10_00, { name: 'Ama', email: 'ama@example.org', member_number: '900' }],
    [20_00, { name: 'Kojo' }],
    [40_00, { name: 'Esi', email: 'esi@example.org', new_household: true }],
  );
  const yaw = await roll.add({ name: 'Yaw', household_id: esi.household_id });
  await roll.chooseJoint(ama, kojo);
  await roll.chooseJoint(esi, yaw);
  expect(await run.preview()).toMatchObject({ joint_count: 2, mail_count: 1, no_fact_count: 1 });
  expect((await run.make()).rows).toEqual([
    ['Zed', 'ama@example.org', 30_00],
    ['Zed', null, 40_00],
  ]);
});

test("a group's run gives a joint statement whole, with a line for each of two namesakes", async ({
  roll,
  run,
}) => {
  const [father, son] = await givers(
    roll,
    [10_00, { name: 'Kofi Zed', member_number: '900', groups: ['Choir'] }],
    [20_00, { name: 'Kofi Zed', member_number: '901' }],
    [40_00, { name: 'Esi Zed' }],
  );
  await roll.chooseJoint(father, son);
  const [choir] = (await roll.grace.read(`${ROLL}/summary`)).groups;
  const { rows, printed } = await run.make({ group_id: choir._id });
  expect(rows).toEqual([['Zed', null, 30_00]]);
  expect(await printed()).toEqual([
    expect.stringMatching(/Kofi Zed \(901\) 20\.00 Kofi Zed \(900\) 10\.00 Total 30\.00/u),
  ]);
});

test('a run follows merges and withdrawals that happen while it waits', async ({ roll, run }) => {
  const [ama, kojo, esi, yaw, twin] = await givers(
    roll,
    [1_00, { name: 'Ama', email: 'ama@example.org', member_number: '900' }],
    [2_00, { name: 'Kojo' }],
    [4_00, { name: 'Esi' }],
    [8_00, { name: 'Yaw' }],
    [16_00, { name: 'Yaw Z', email: 'yaw@example.org', member_number: '901' }],
  );
  await roll.chooseJoint(ama, kojo);
  const { rows, printed } = await run.make({}, async () => {
    await withdraw(roll, kojo);
    await ok(roll.merge(await roll.add({ name: 'Esi Kept' }), esi));
    await ok(roll.merge(twin, yaw));
  });
  expect(rows.toSorted()).toEqual([
    ['Ama', 'ama@example.org', 1_00],
    ['Esi Kept', null, 4_00],
    ['Kojo', null, 2_00],
    ['Yaw Z', 'yaw@example.org', 24_00],
  ]);
  expect(await printed()).toEqual([expect.stringMatching(/Esi Kept.*4\.00/u)]);
});

test('a confirmed address gets the totals, and its link stops showing someone who withdraws', async ({
  roll,
  run,
  users,
}) => {
  const [kojo] = await givers(roll, [
    20_00,
    { name: 'Kojo Zed', email: 'kojo@example.org', member_number: '900' },
  ]);
  const [{ _id }] = await roll.find('101');
  const own = await ok(roll.grace.put(`${ROLL}/${_id}`, { household: 'Zed' }));
  await roll.chooseJoint(own, kojo);
  expect((await run.make()).rows).toEqual([['Zed', 'member@example.org', 20_00]]);
  expect((await users.inbox('member@example.org')).at(-1)).toContain('20.00');
  const link = await run.linkTo('member@example.org');
  const opened = async () => (await readPdf(await ok(users.guest.get(link)))).join();
  expect(await opened()).toMatch(/Kojo Zed.*20\.00/u);
  await withdraw(roll, kojo);
  expect(await opened()).not.toMatch(/Kojo|20\.00/u);

  await ok(roll.grace.put(`${ROLL}/${_id}`, { email: 'member@example.org' }));
  await ok(roll.grace.send('DELETE', `${ROLL}/${_id}/account`));
  expect(await outcome(users.guest.get(link))).toBe('fact_needed');
});
