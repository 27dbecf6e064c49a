import { expect } from 'vitest';
import { makeWorkbook } from '#server/testing/make-workbook.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { csvOf } from '#server/testing/test-church.ts';
import { ROLL, test, UPLOADS } from '#server/testing/test-roll.ts';

const said = (found) => found.map(({ row, column, cause }) => `${row} ${column} ${cause}`);
const countsOf = ({ counts }) => [counts.added, counts.changed, counts.unchanged];

test('birth dates are read or named by row, and importing again adds nobody', async ({
  app,
  roll,
}) => {
  const good = 'Name,Birth date\nAma Zed,04-03-1990\nKojo Zed,\nEsi Zed,17-08\n';
  const before = await app.count('roll_entries');
  const bad = await ok(roll.upload(`${good}Yaw Zed,31-02-1988\nNul\0 Zed,\n,01-01-2000\nTotal,\n`));
  expect(said(bad.preview.problems)).toEqual([
    '6 name nul_byte',
    '7 name needed',
    '8 name not_a_name',
  ]);
  expect(said(bad.preview.cautions)).toEqual(['5 born_on bad_date']);
  expect(await outcome(roll.grace.post(`${UPLOADS}/${bad._id}/import`))).toBe('import_not_ready');
  expect((await csvOf(roll.grace.get(`${UPLOADS}/${bad._id}/problems`)))[0]).toMatchObject({
    Row: '6',
    Column: 'Name',
  });
  expect(await app.count('roll_entries')).toBe(before);

  expect(countsOf(await roll.load(good))).toEqual([3, 0, 0]);
  expect((await roll.find('zed')).map(({ born_on }) => born_on)).toEqual([
    '1990-03-04',
    '--08-17',
    null,
  ]);
  expect(countsOf(await roll.load(good))).toEqual([0, 0, 3]);
  expect(await app.count('roll_entries')).toBe(before + 3);
});

test('an export comes back with the same values, in any language, also from Excel', async ({
  office,
  roll,
}) => {
  const people = [
    {
      name: 'Conceição Müller',
      phone: '+233200000001',
      member_number: '007',
      sex: 'female',
      born_on: '1990-03-04',
      groups: ['Choir, senior', 'Ushers'],
      household: 'Zed',
    },
    {
      name: 'Ɔsɛe',
      phone: '+4915112345678',
      other_phone: '+233302000770',
      born_on: '--08-17',
      email: 'osee@example.org',
      status: 'inactive',
      household: 'Zed',
    },
    { name: '=Sum Kofi', groups: ['Choir, senior'], household: 'Zed' },
  ];
  for (const person of people) await roll.add(person);
  const exported = (how) => roll.grace.read(`${ROLL}/export/all?household=Zed&${how}`);
  const csv = await exported('format=csv');
  // Excel in Germany drops the apostrophe's plus and the zeros, and saves with semicolons.
  const rows = await csvOf(roll.grace.get(`${ROLL}/export/all?household=Zed`));
  const resaved = [Object.keys(rows[0]), ...rows.map(Object.values)]
    .map((cells) => cells.map((cell) => `"${cell.replace(/^'\+|^0+(?=\d+$)/, '')}"`).join(';'))
    .join('\r\n');
  const files = [
    csv,
    await exported('format=xlsx&language=de'),
    await exported('format=csv&language=fr'),
    resaved,
  ];

  for (const file of files) expect(countsOf(await roll.load(file))).toEqual([0, 0, 3]);
  expect(countsOf(await roll.load(files[1], {}, 'bethel'))).toEqual([3, 0, 0]);
  expect(countsOf(await roll.load(csv, {}, 'bethel'))).toEqual([0, 0, 3]);
  expect(await office.as('bethel').list(`${ROLL}?household=Zed&sort=name`)).toMatchObject([
    people[0],
    people[1],
    people[2],
  ]);

  const sample = await ok(
    roll.upload(await roll.grace.read(`${UPLOADS}/sample?language=pt&format=xlsx`)),
  );
  expect([sample.status, countsOf(sample)]).toEqual(['ready', [3, 0, 0]]);
});

test('a roll reads alike however it was saved', async ({ roll }) => {
  const files = [
    'Member number,Name,Phone,Sex,Birth date\n900,Conceição Müller,024 412 3456,Female,24-03-1990',
    Buffer.from(
      'Mitglieder 2026\r\n\r\nMitgliedsnr.;Vorname;Nachname;Telefon;Geschlecht;Geburtsdatum\r\n900;Conceição;Müller;244123456;w;24.03.1990\r\n;;;;;',
      'latin1',
    ),
    Buffer.from(
      '\uFEFFS/N\tSURNAME\tOTHER NAMES\tTITHE NO.\tCONTACT\tM/F\tD.O.B\n1\tMüller\tConceição\t９００\t233244123456\tF\t3/24/1990',
      'utf16le',
    ),
    await makeWorkbook({
      Members: [
        ['Our roll'],
        [],
        ['Full name', 'Member ID', 'Mobile', 'Gender', 'Date of birth'],
        ['Conceição  Müller ', 900, 244123456, 'f', new Date('1990-03-24')],
      ],
    }),
  ];
  for (const file of files) {
    const { status, preview } = await ok(roll.upload(file));
    expect([status, preview.rows.map(({ values }) => values)]).toEqual([
      'ready',
      [
        {
          member_number: '900',
          name: 'Conceição Müller',
          phone: '+233244123456',
          sex: 'female',
          born_on: '1990-03-24',
        },
      ],
    ]);
  }
});

test('a row changes only the member that it surely is, and undoes no merge', async ({
  app,
  office,
  roll,
}) => {
  const titles = 'Member number,Name,Phone,Groups\n';
  const first = `${titles}900,Ama Zed,0245550100,Choir\n,Kojo Zed,0245550100,\n901,Amma Zed,0245550101,`;
  expect(countsOf(await roll.load(first))).toEqual([3, 0, 0]);
  const [ama, amma] = await roll.find('zed');
  await ok(roll.merge(ama, amma));
  expect(countsOf(await roll.load(first))).toEqual([0, 0, 3]);

  expect(countsOf(await roll.load(`${titles}900,Ama Zed,,Ushers`))).toEqual([0, 1, 0]);
  expect(await roll.find('900')).toMatchObject([
    { phone: '+233245550100', groups: ['Choir', 'Ushers'] },
  ]);
  const wrong = await ok(roll.upload(`${titles}900,Someone Else,,\n950,One,,\n950,Two,,`));
  expect(said(wrong.preview.problems)).toEqual(['4 member_number duplicate']);
  expect(wrong.preview.person_questions).toMatchObject([{ row: 2, doubt: 'member_number' }]);

  expect([
    await outcome(office.as('bethel').get(`${UPLOADS}/${wrong._id}`)),
    await outcome(roll.upload(first, { church_id: app.grace._id }, 'bethel')),
    await outcome(roll.upload(first, {}, 'counter')),
  ]).toEqual(['not_found', 'church_not_found', 'forbidden']);
  expect(await office.as('bethel').list(UPLOADS)).toEqual([]);
});
