import { expect } from 'vitest';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { csvOf } from '#server/testing/test-church.ts';
import { ROLL, test, UPLOADS } from '#server/testing/test-roll.ts';

const countsOf = ({ counts }) => [counts.added, counts.changed, counts.unchanged];
const said = (found) => found.map(({ row, column, cause }) => `${row} ${column} ${cause}`);
const asked = ({ preview }) =>
  preview.person_questions
    .filter(({ answered }) => !answered)
    .map(({ row, doubt }) => `${row} ${doubt}`);

test('a member number on another person’s row replaces nobody', async ({ roll }) => {
  const francis = await roll.add({
    member_number: '210',
    name: 'Francis Zed',
    sex: 'male',
    born_on: '1970-05-20',
    phone: '0245550100',
  });
  await roll.cash([[33300, { member_number: '210' }]]);
  const file = 'Member number,Name,Sex,Birth date,Phone\n210,Frances Zed,F,21-05-2001,0245550101';
  const upload = await ok(roll.upload(file));
  expect(upload.preview.person_questions).toMatchObject([
    {
      values: { name: 'Frances Zed', sex: 'female' },
      candidates: [
        { _id: francis._id, conflicts: true, values: { name: 'Francis Zed', sex: 'male' } },
      ],
    },
  ]);
  expect(await outcome(roll.grace.post(`${UPLOADS}/${upload._id}/import`))).toBe(
    'import_not_ready',
  );
  expect(asked(await roll.answer(upload, { other_people: 'same' }))).toEqual(['2 member_number']);
  expect(
    asked(await ok(roll.upload('Member number,Name,Phone\n210,Frances Zed,0245550100'))),
  ).toEqual(['2 member_number']);

  const answered = await roll.answer(upload, { people: [{ row: 2, same_as: null }] });
  expect(said(answered.preview.cautions)).toEqual(['2 member_number number_taken']);
  await roll.finish(upload);
  const [frances, kept] = await roll.find('zed');
  expect([frances.member_number, kept.version]).toEqual([null, francis.version]);
  expect([await roll.giftsOf(frances), await roll.giftsOf(francis)]).toEqual([[], [33300]]);
  expect(countsOf(await roll.load(file))).toEqual([0, 0, 1]);
});

test('a wife and a son with the same name and phone are other people', async ({ roll }) => {
  await roll.load('Name,Phone\nMr Yaw Zed,0245550100\nKofi Zed,0245550101\nMr Ato Zed,0245550102');
  const before = await roll.find('zed');
  const later =
    'Title,First Name,Last Name,Suffix,Phone\n,Mrs Yaw,Zed,,0245550100\n,Kofi,Zed,Jnr,0245550101\nMrs.,Ato,Zed,,0245550102';
  expect(countsOf(await roll.load(later))).toEqual([3, 0, 0]);
  expect(await roll.find('zed')).toEqual(expect.arrayContaining(before));
  expect(countsOf(await roll.load(later))).toEqual([0, 0, 3]);
});

test('a Mrs is not taken for the man whose name and number she has', async ({ roll }) => {
  await roll.add({ member_number: '900', name: 'Daniel Zed' });
  const upload = await ok(
    roll.upload(
      'Member number,Name,Phone\n900,Mrs Daniel Zed,\n,Yaw Zed,0245550100\n,Mrs Yaw Zed,0245550100',
    ),
  );
  expect(asked(await roll.answer(upload, { other_people: 'same' }))).toEqual([
    '2 member_number',
    '4 name',
  ]);
});

test('a name changes a member only once staff have said so, singly or in bulk', async ({
  roll,
}) => {
  await roll.load(
    'Name,Phone\nAma Zed,0245550100\nEsi Zed,0245550101\nThomas Zed,0245550102\nYaw Zed,0245550103',
  );
  const file =
    'Name,Phone,Email\nAma Zed,0245550100,ama@example.org\nEsi Zed,0245550199,\nTom Zed,0245550102,\nYaw Zed,,';
  const upload = await ok(roll.upload(file));
  expect([asked(upload), countsOf(upload)]).toEqual([
    ['2 name', '3 name', '4 similar_name', '5 name'],
    [0, 0, 0],
  ]);

  await roll.answer(upload, { people: [{ row: 3, same_as: null }] });
  const { preview } = await roll.answer(upload, { other_people: 'same' });
  expect(preview.changes).toMatchObject([
    { row: 2, fields: [{ column: 'email', before: '', after: 'ama@example.org' }] },
    { row: 4, fields: [{ column: 'name', before: 'Thomas Zed', after: 'Tom Zed' }] },
  ]);
  expect(await csvOf(roll.grace.get(`${UPLOADS}/${upload._id}/changes`))).toMatchObject([
    { Row: '2', 'In the file': 'ama@example.org' },
    { Row: '4', 'On the roll': 'Thomas Zed' },
  ]);
  expect(countsOf(await roll.finish(upload))).toEqual([1, 2, 1]);
  expect(countsOf(await roll.load(file))).toEqual([0, 0, 4]);
});

test('an answer counts only for a member that was shown, and for one row', async ({ roll }) => {
  const [ama, kofi] = [await roll.add({ name: 'Ama Zed' }), await roll.add({ name: 'Kofi Zed' })];
  const upload = await ok(roll.upload('Name,Phone\nAma Zed,0245550100\nAma Zed,0245550101'));
  expect(
    asked(await roll.answer(upload, { people: [{ row: 2, same_as: kofi._id }] })),
  ).toHaveLength(2);
  const twice = await roll.answer(upload, {
    people: [2, 3].map((row) => ({ row, same_as: ama._id })),
  });
  expect([twice.status, said(twice.preview.problems)]).toEqual([
    'attention',
    ['3 name same_member'],
  ]);
});

test('an answer in bulk does not cover a doubt that comes up later', async ({ roll }) => {
  await roll.add({ name: 'Ama Zed' });
  const upload = await ok(roll.upload('Name,Phone\nAma Zed,0245550100\nEsi Zed,0245550101'));
  await roll.answer(upload, { other_people: 'same' });
  await roll.add({ name: 'Esi Zed' });
  expect(asked(await roll.finish(upload))).toEqual(['3 name']);
});

test('a source’s id or a number with its zeros finds a member, and another product’s id does not', async ({
  roll,
}) => {
  await roll.load(
    'Person ID,Member number,Name,Phone\n1,,Ama Zed,0245550100\n2,,Kofi Zed,0245550101\n,007,Esi Zed,',
  );
  const later = await roll.load(
    'Person ID,Member number,Name,Phone\n1,,Ama Zed,0245550198\n,7,Esi Zed,0245550199',
  );
  expect(countsOf(later)).toEqual([0, 2, 0]);
  expect(await roll.find('esi zed')).toMatchObject([
    { member_number: '007', phone: '+233245550199' },
  ]);

  const other = await ok(roll.upload('Breeze ID,Name,Mobile\n1,Gus Pike,\n2,Abena Zed,0245550101'));
  expect([asked(other), countsOf(other)]).toEqual([['3 source_id'], [1, 0, 0]]);
});

test('one form sent twice makes one member, and one that was amended is asked about', async ({
  roll,
}) => {
  const file = `Timestamp,What is your full name?,Your phone number,Email Address
11/15/2026 9:14:02,Maame Zed,245550100,
11/15/2026 9:22:10,maame zed,0245550100,
11/15/2026 9:30:00,Kojo Zed,245550101,
11/15/2026 9:31:00,Kojo Zed,245550101,kojo@example.org`;
  const upload = await ok(roll.upload(file));
  expect([asked(upload), said(upload.preview.cautions)]).toEqual([['5 name'], ['3 name repeated']]);
  await roll.answer(upload, { people: [{ row: 5, same_as: 'row:4' }] });
  expect(countsOf(await roll.finish(upload))).toEqual([2, 0, 2]);
  expect(await roll.find('zed')).toMatchObject([
    { email: 'kojo@example.org' },
    { name: 'Maame Zed' },
  ]);
  expect(countsOf(await roll.load(file))).toEqual([0, 0, 4]);
});

test('many namesakes with nothing but a group come back without a question', async ({ roll }) => {
  const rows = Array.from({ length: 90 }, (_, at) => `Kofi Zed,${at % 3 ? `Class ${at % 7}` : ''}`);
  expect(countsOf(await roll.load(['Name,Groups', ...rows].join('\n')))).toEqual([90, 0, 0]);
  expect(countsOf(await roll.load(['Name,Groups', ...rows.toReversed()].join('\n')))).toEqual([
    0, 0, 90,
  ]);
});

test('our export can be edited and imported, also for members with no number', async ({ roll }) => {
  await roll.load('Name,Phone\nAma Zed,0245550100\nAma Zed,0245550101');
  const exported = String(await roll.grace.read(`${ROLL}/export/all?q=zed`));
  expect(countsOf(await roll.load(exported.replace('5550101', '5550199')))).toEqual([0, 1, 1]);
});

test('short forms of a name with one surname and phone are suggested as duplicates', async ({
  roll,
}) => {
  const pairs = [
    ['Tom', 'Thomas'],
    ['Kojo', 'Kwadwo'],
    ['Sepp', 'Josef'],
    ['Zé', 'José'],
    ['Kofi', 'Yaw'],
    ['Mr Ato', 'Mrs Ato'],
  ];
  const rows = pairs.flatMap((pair, at) => pair.map((name) => `${name} Zed,024555010${at}`));
  await roll.load(['Name,Phone', ...rows].join('\n'));
  const suggested = await roll.grace.list(`${ROLL}/duplicates`);
  expect(
    suggested
      .map(({ one, other }) => [one.name, other.name].map(String).sort().join())
      .filter((names) => names.includes('Zed'))
      .sort(),
  ).toEqual(['Josef Zed,Sepp Zed', 'José Zed,Zé Zed', 'Kojo Zed,Kwadwo Zed', 'Thomas Zed,Tom Zed']);
});

test.for(['a\0b', '\uD800'])('an answer that holds %j is refused', async (bad, { roll }) => {
  const { _id } = await ok(roll.upload('Name,Status\nFrances Zed,Gast'));
  for (const answers of [
    { words: [{ column: 'status', word: bad, value: 'active' }] },
    { words: [{ column: 'status', word: 'Gast', value: bad }] },
    { people: [{ row: 2, same_as: bad }] },
  ])
    expect(await outcome(roll.grace.put(`${UPLOADS}/${_id}`, answers))).toBe('invalid_request');
});
