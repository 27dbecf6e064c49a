import { eq, like } from 'drizzle-orm';
import { expect } from 'vitest';
import { churches } from '#server/churches/core/tables/churches.ts';
import { rollEntries } from '#server/members/core/tables/people.ts';
import { ok } from '#server/testing/test-accounts.ts';
import { ROLL, test } from '#server/testing/test-roll.ts';

const countsOf = ({ counts }) => [counts.added, counts.changed, counts.unchanged];
const said = (found) => found.map(({ row, column, cause }) => `${row} ${column} ${cause}`);
const valuesOf = ({ preview }) => preview.rows.map(({ values }) => values);
/** Who lives with whom, as first names. */
const homesOf = (members) =>
  [...new Set(members.map(({ household_id }) => household_id))].map((id) =>
    members
      .filter(({ household_id }) => household_id === id)
      .map(({ name }) => name.split(' ')[0])
      .join(' '),
  );

const AMA = {
  name: 'Ama Zed',
  phone: '+233245550100',
  other_phone: '+233302000770',
  email: 'ama@example.org',
};
const IN_FAMILY = {
  source_id: '5',
  household_id: '31',
  household: 'Zed',
  household_role: 'adult',
  sex: 'female',
};

test.for(
  Object.entries({
    ChurchCRM: [
      `Family ID,Person Id,Last Name,Title,First Name,Home Phone,Cell Phone,Email,Envelope Number,Birth Date,Classification,Family Role
31,5,Zed,Mrs,Ama,0302000770,0245550100,ama@example.org,0,-3-4,Member,Spouse`,
      { ...AMA, ...IN_FAMILY, born_on: '--03-04', status: 'active' },
    ],
    'Planning Center': [
      `Person ID,Name Prefix,Given Name,First Name,Last Name,Birthdate,Gender,Child,Status,Membership,Mobile Phone Number,Home Phone Number,Home Email,Work Email,Household ID,Household Name
5,,,Ama,Zed,1990-03-04,Female,FALSE,inactive,Visitor,0245550100,0302000770,,ama@example.org,31,Zed`,
      { ...AMA, ...IN_FAMILY, born_on: '1990-03-04', status: 'inactive' },
    ],
    Breeze: [
      `Breeze ID,First Name,Last Name,Gender,Birthdate,Family,Family Role,Mobile,Home,Work,Email
5,Ama,Zed,Female,0000-03-04,31,Head of Household,0245550100,0302000770,,ama@example.org`,
      { ...AMA, ...IN_FAMILY, born_on: '--03-04' },
    ],
    Rock: [
      `Id,Family Id,Family Role,First Name,Last Name,Email,Gender,Birthdate,Record Status,Connection Status,Is Deceased,Home Phone,Mobile Phone
5,31,Adult,Ama,Zed,ama@example.org,Female,3/24/1990 12:00:00 AM,Active,Attendee,False,0302000770,0245550100`,
      { ...AMA, ...IN_FAMILY, born_on: '1990-03-24', status: 'active' },
    ],
    ChurchTools: [
      `id;Vorname;Name;Tel. privat;Handy;E-Mail;Status;Geb.-Tag;Geb.-Monat;Geb.-Jahr
5;Ama;Zed;0302000770;0245550100;ama@example.org;Mitglied;02;11;1972`,
      { ...AMA, source_id: '5', born_on: '1972-11-02', status: 'active' },
    ],
    'Google Contacts': [
      `First Name,Last Name,Organization Department,Birthday,Labels,E-mail 1 - Label,E-mail 1 - Value,Phone 1 - Label,Phone 1 - Value
Ama,Zed,Sales,--08-17,Choir ::: * myContacts,* Home,ama@example.org ::: zed@example.org,Home,030 200 0770 ::: 024 555 0100`,
      { ...AMA, born_on: '--08-17', groups: 'Choir' },
    ],
    Outlook: [
      `Title,First Name,Last Name,Company,Department,Business Phone,Home Phone,Mobile Phone,Birthday,Categories,E-mail Address,Gender
,Ama,Zed,Example Bank,Accounts,0302000770,,0245550100,0/0/00,Choir;Ushers,ama@example.org,Unspecified`,
      { ...AMA, groups: 'Choir; Ushers' },
    ],
    'Microsoft Forms': [
      `ID,Start time,Completion time,Email,Name,Full name,Phone number,Your email address
1,,,anonymous,,Ama Zed,0245550100 / 0302000770,ama@example.org`,
      AMA,
    ],
    'a secretary': [
      `ID,NAME,CONTACT,DAY OF BIRTH,DEPARTMENT,EMAIL
Z5,Ama Zed,0245550100 (MTN) or 0302000770,Saturday,Choir,ama@example.org`,
      { ...AMA, member_number: 'Z5', groups: 'Choir' },
    ],
  }),
)('a file from %s is read with no question or caution', async ([, [file, wanted]], { roll }) => {
  const upload = await ok(roll.upload(file));
  expect([upload.status, upload.preview.cautions, valuesOf(upload)]).toEqual([
    'ready',
    [],
    [wanted],
  ]);
  await roll.finish(upload);
  expect(countsOf(await roll.load(`${file as string}\n`))).toEqual([0, 0, 1]);
});

test('phones are read by the church’s country', async ({ app, roll }) => {
  await app.ctx.db
    .update(churches)
    .set({ timeZone: 'Europe/Berlin' })
    .where(eq(churches.id, app.grace._id));
  const upload = await ok(
    roll.upload(
      'Name;Telefon\nA Zed;0241 123456\nB Zed;0171/3920012\nC Zed;233245550100\nD Zed;(202) 555-0143',
    ),
  );
  expect(valuesOf(upload).map(({ phone }) => phone)).toEqual([
    '+49241123456',
    '+491713920012',
    '+233245550100',
    undefined,
  ]);
  expect([upload.status, said(upload.preview.cautions)]).toEqual(['ready', ['5 phone bad_phone']]);
});

test('a landline in a later file does not push out a mobile', async ({ roll }) => {
  await roll.load('Member number,Name,Phone\n900,Ama Zed,0245550100');
  await roll.load('Member number,Name,Phone\n900,Ama Zed,0302000770');
  await roll.load('Member number,Name,Phone\n900,Ama Zed,0245550199');
  expect(await roll.find('zed')).toMatchObject([
    { phone: '+233245550199', other_phone: '+233302000770' },
  ]);
});

test('a cell that cannot be read is left out with a caution', async ({ roll }) => {
  const upload = await ok(
    roll.upload('Name,Birthday,Email,Phone\nAma Zed,1975,none yet,2.33246E+11\nEsi Zed,soon,,'),
  );
  expect([upload.status, valuesOf(upload)]).toEqual([
    'ready',
    [{ name: 'Ama Zed' }, { name: 'Esi Zed' }],
  ]);
  expect(said(upload.preview.cautions)).toEqual([
    '2 phone rounded',
    '2 email bad_email',
    '2 born_on year_only',
    '3 born_on bad_date',
  ]);
});

test('each unknown word is asked about once, and not again for the same file', async ({ roll }) => {
  const file = 'Name,Status,Gender\nAma Zed,Visitor,2\nEsi Zed,VISITOR,2\nYaw Zed,Friend,1';
  const upload = await ok(roll.upload(file));
  expect([
    upload.status,
    upload.preview.word_questions.map(({ word, row_count }) => `${word} ${row_count}`),
  ]).toEqual(['attention', ['2 2', 'Visitor 2', '1 1', 'Friend 1']]);
  const words = [
    ['status', 'visitor', 'inactive'],
    ['status', 'Friend', null],
    ['sex', '2', 'female'],
    ['sex', '1', 'inactive'],
  ].map(([column, word, value]) => ({ column, word, value }));
  expect((await roll.answer(upload, { words })).status).toBe('attention');
  await roll.answer(upload, { words: [{ column: 'sex', word: '1', value: 'male' }] });
  await roll.finish(upload);
  expect((await roll.find('zed')).map(({ status, sex }) => `${status} ${sex}`)).toEqual([
    'inactive female',
    'inactive female',
    'active male',
  ]);
  expect(countsOf(await roll.load(file))).toEqual([0, 0, 3]);
});

test('a death is read however it is written, and an old file revives nobody', async ({ roll }) => {
  const old =
    'Person ID,Name,Status\n1,A Zed,Active\n2,B Zed,Active\n3,C Zed,Active\n4,D Zed,Active';
  await roll.load(old);
  await roll.load(`Person ID,Name,Status,Is Deceased,Date of death,Inactive Reason
1,A Zed,Active,True,,
2,B Zed,Inactive,,03/04/2026,
3,C Zed,Inactive,,,Deceased
4,D Zed,Inactive,False,0000-00-00,Moved`);
  const again = await ok(roll.upload(old));
  expect(said(again.preview.cautions)).toEqual(
    [2, 3, 4].map((row) => `${row} status stays_deceased`),
  );
  await roll.finish(again);
  expect((await roll.find('zed')).map(({ status }) => status)).toEqual([
    'deceased',
    'deceased',
    'deceased',
    'active',
  ]);
});

test('two households of one name stay two, also through our export', async ({ app, roll }) => {
  await roll.load(`Person ID,Name,Household ID,Household Name,Family Role,Envelope Number
007,Afia Zed,501,Zed Household,Head of Household,900
8,Esi Zed,777,Zed Household,Other Relative,901
9,Kwesi Zed,501,Zed Household,Child,900`);
  expect(homesOf(await roll.find('zed'))).toEqual(['Afia Kwesi', 'Esi']);
  const entries = await app.ctx.db
    .select()
    .from(rollEntries)
    .where(like(rollEntries.name, '% Zed'))
    .orderBy(rollEntries.name);
  expect(
    entries.map(({ isAdult, jointStatement, memberNumber }) => [
      isAdult,
      jointStatement,
      memberNumber,
    ]),
  ).toEqual([
    [true, false, '900'],
    [null, false, '901'],
    [false, false, null],
  ]);

  const exported = await roll.grace.read(`${ROLL}/export/all?q=zed`);
  expect(countsOf(await roll.load(exported))).toEqual([0, 0, 3]);
  await roll.load(exported, {}, 'bethel');
  const copies = await roll.find('zed', 'bethel');
  expect([homesOf(copies), copies[0].source_id]).toEqual([['Afia Kwesi', 'Esi'], '007']);

  const unsure = await ok(roll.upload('Name,Household\nYaw Zed,Zed Household'));
  expect(said(unsure.preview.cautions)).toEqual(['2 household many_households']);
});

test('a family id, or a family name beside a surname, makes a household', async ({ roll }) => {
  await roll.load('FamilyID,FirstName,LastName\n31,Ama,Zed\n31,Gus,Zedd');
  await roll.load('family_name,last_name,first_name\nHarlow,Zedder,Ivy\nHarlow,Zedler,Joe');
  await roll.load('FamilyID,FirstName,LastName\n31,Kofi,Zed');
  // Another product's family 31.
  await roll.load('Household ID,FirstName,LastName\n31,Tess,Zedman');
  const members = await roll.find('zed');
  expect(homesOf(members)).toEqual(['Ama Gus Kofi', 'Ivy Joe', 'Tess']);
  expect(members[2]).toMatchObject({ name: 'Ivy Zedder', household: 'Harlow' });
});

test('family ids part a household that was joined by its name', async ({ roll }) => {
  await roll.load(
    'Member number,Name,Household\n900,Ama Zed,Zed\n901,Esi Zed,Zed\n902,Yaw Zed,Zed',
  );
  const parted = await roll.load(
    'Member number,Name,Family ID\n900,Ama Zed,1\n901,Esi Zed,2\n902,Yaw Zed,1',
  );
  expect([countsOf(parted), homesOf(await roll.find('zed'))]).toEqual([
    [0, 1, 2],
    ['Ama Yaw', 'Esi'],
  ]);
});
