import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { ROLL, test, UPLOADS } from '#server/testing/test-roll.ts';

const TITLES = 'Member number,Name,Phone,Email,Household,Groups,Status';
const edit = (roll, member, fields) =>
  ok(roll.grace.put(`${ROLL}/${member._id}`, { version: member.version, ...fields }));

test('an undo leaves the roll as it was, and can be repeated', async ({ app, office, roll }) => {
  await roll.load(`${TITLES}\n900,Ama Zed,0302000770,,Old Zed,Drums,\n901,Esi Zed,,,,,`);
  const state = async () => [
    await roll.find('zed'),
    await app.count('households'),
    await app.count('groups'),
  ];
  const before = await state();
  const upload = await roll.load(
    `${TITLES}\n900,Dr Ama Zed,0245550100,ama@example.org,New Zed,Drums; Flutes,Deceased\n901,Esi Zed,,,,,\n902,Yaw Zed,,,Other Zed,Flutes,`,
  );
  expect([
    await outcome(roll.undo(upload, 'bethel')),
    await outcome(roll.undo(upload, 'counter')),
  ]).toEqual(['not_found', 'forbidden']);

  const undone = await ok(roll.undo(upload));
  expect(undone).toMatchObject({
    status: 'undone',
    undo_until: null,
    undone: { removed: 1, restored: 1, left: [] },
  });
  expect(await state()).toEqual(before);
  expect(await ok(roll.undo(upload))).toEqual(undone);
  expect(await app.count("audit_entries where action = 'roll_import.undone'")).toBe(1);
  expect((await office.as('grace').list(UPLOADS)).map(({ status }) => status)).toContain('undone');
});

test('an undo keeps later edits and members with history, and names them', async ({
  app,
  roll,
}) => {
  await roll.add({ member_number: '900', name: 'Ama Zed', phone: '0245550100' });
  const other = await roll.add({ name: 'Old Zed' });
  const upload = await roll.load(
    `${TITLES}\n900,Ama Zed,0245550101,ama@example.org,,,\n901,Ebo Zed,,,,,\n902,Kofi Zed,,,,,\n903,Yaw Zed,,,,,\n904,Zoe Zed,,,,,`,
  );
  const [ama, ebo, kofi] = await roll.find('zed');
  await edit(roll, ama, { email: 'new@example.org' });
  await roll.cash([[5000, { member_number: '901' }]]);
  await ok(roll.merge(other, kofi));
  const lines = [
    {
      kind: 'envelope',
      offering_type_id: app.typeId('Tithe'),
      amount_minor: 100,
      member_number: '904',
    },
  ];
  await ok(
    roll.grace.put(`church/counts/${randomUUID()}`, {
      day: '2027-01-03',
      cash: [],
      lines,
      signed: false,
    }),
  );

  const { undone } = await ok(roll.undo(upload));
  expect(
    undone.left.map(({ name, reason, columns }) => [name, reason, ...columns].join()).sort(),
  ).toEqual(['Ama Zed,edited,email', 'Ebo Zed,has_gifts', 'Old Zed,merged', 'Zoe Zed,has_gifts']);
  expect(await roll.find('zed')).toMatchObject([
    { phone: '+233245550100', email: 'new@example.org' },
    { name: 'Ebo Zed' },
    { name: 'Old Zed' },
    { name: 'Zoe Zed' },
  ]);
  expect(await roll.giftsOf(ebo)).toEqual([5000]);
});

test('an import that is open or old cannot be undone, and its old values are erased', async ({
  app,
  roll,
}) => {
  expect(await outcome(roll.undo(await ok(roll.upload('Name\nAma Zed'))))).toBe(
    'import_not_undoable',
  );
  const upload = await roll.load('Name\nAma Zed');
  app.pass(30 * DAY_MS);
  await app.sweep();
  expect(await app.count('imported_entries')).toBe(0);
  expect(await outcome(roll.undo(upload))).toBe('import_not_undoable');
});
