import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { readPdf } from '#server/testing/read-pdf.ts';
import { MEMBER_PHONE, ok, outcome } from '#server/testing/test-accounts.ts';
import { ROLL, RUNS, test } from '#server/testing/test-roll.ts';

const YEAR = { from: '2027-01-01', to: '2027-12-31' };
const BY_SMS = { ...YEAR, delivery: 'email_or_sms' };
const OWN = 'member/statement/sms';

/** The links to statements that have gone to a number, each with its whole text. */
async function linksTo(app, phone) {
  await app.sweep();
  await app.sweep();
  return app.world.sms
    .filter(
      ({ recipient, message }) =>
        recipient.endsWith(phone.slice(-9)) && message.includes('/statements/'),
    )
    .map(({ message }) => ({ message, path: /statements\/\w+/u.exec(message)[0] }));
}

test('a run mails those with an email, sends the others a link that asks a second fact, and prints the rest', async ({
  app,
  users,
  roll,
}) => {
  const members = [
    await roll.add({
      name: 'Ama Zed',
      member_number: '900',
      email: 'ama@example.org',
      phone: '0245550190',
    }),
    await roll.add({ name: 'Esi Zed', member_number: '901', phone: '0245550191' }),
    await roll.add({ name: 'Yaw Zed', phone: '0245550192' }),
  ];
  await roll.cash(members.map(({ _id }) => [4200, { person_id: _id }]));
  expect(await roll.grace.read(`${RUNS}/preview?${new URLSearchParams(BY_SMS)}`)).toMatchObject({
    statement_count: 3,
    mail_count: 1,
    sms_count: 1,
    no_fact_count: 1,
  });

  const run = await ok(roll.grace.post(RUNS, BY_SMS));
  const [{ message, path }] = await linksTo(app, '0245550191');
  expect(message).not.toMatch(/42\.00| 901/u);
  expect(await linksTo(app, '0245550190')).toEqual([]);
  expect(await roll.grace.read(`${RUNS}/${run._id}`)).toMatchObject({ mails_sent: 1, sms_sent: 1 });
  expect(
    (await roll.grace.list(`${RUNS}/${run._id}/statements`)).map((each) => each.outcome),
  ).toEqual(['mailed', 'texted', 'printed']);

  expect(await outcome(users.guest.get(path))).toBe('fact_needed');
  expect(await outcome(users.guest.post(path, { fact: '900' }))).toBe('wrong_fact');
  expect((await readPdf(await ok(users.guest.post(path, { fact: '901' }))))[0]).toMatch(
    /Esi Zed.*42\.00/u,
  );
  const { _id, version } = members[1];
  await ok(roll.grace.put(`${ROLL}/${_id}`, { phone: '0245550199', version }));
  expect(await outcome(users.guest.post(path, { fact: '901' }))).toBe('not_found');
});

test("a joint statement's link never goes to a number that a child at home has too", async ({
  roll,
}) => {
  const home = { household: 'Zed house', phone: '0245550190' };
  const ama = await roll.add({ name: 'Ama Zed', member_number: '900', ...home });
  await roll.chooseJoint(ama, await roll.add({ name: 'Kojo Zed', ...home }));
  await roll.add({ name: 'Little Zed', ...home });
  await roll.cash([[1000, { person_id: ama._id }]]);
  const query = new URLSearchParams({ ...BY_SMS, by: 'household' });
  expect(await roll.grace.read(`${RUNS}/preview?${query}`)).toMatchObject({
    joint_count: 1,
    sms_count: 0,
  });
});

test("a run for one member reaches nobody else, and an account's confirmed number opens it at once", async ({
  app,
  users,
  roll,
}) => {
  await roll.cash([
    [1000, { member_number: '101' }],
    [2000, { member_number: '103' }],
  ]);
  await app.rows('update accounts set notices_by_email = false');
  const [{ _id }] = await roll.find('101');
  expect(await ok(roll.grace.post(RUNS, { ...BY_SMS, member_id: _id }))).toMatchObject({
    statement_count: 1,
    sms_count: 1,
  });
  const [{ path }] = await linksTo(app, MEMBER_PHONE);
  expect((await readPdf(await ok(users.guest.get(path))))[0]).toMatch(/10\.00/u);
});

test('a member has her own statement sent once however often she taps, and its link lasts a week', async ({
  app,
  users,
  office,
  roll,
}) => {
  await roll.tithe(7700, { login: 'member', anonymous: true });
  const member = office.as('member');
  const request = { _id: randomUUID(), ...YEAR };
  const [first, again] = await Promise.all([
    ok(member.post(OWN, request)),
    ok(member.post(OWN, request)),
  ]);
  expect(again).toEqual(first);
  expect(await outcome(member.post(OWN, { ...request, to: '2027-06-30' }))).toBe('id_conflict');
  expect(await outcome(office.as('member2').post(OWN, request))).toBe('id_conflict');

  const [{ path }, another] = await linksTo(app, MEMBER_PHONE);
  expect(another).toBeUndefined();
  expect((await readPdf(await ok(users.guest.get(path))))[0]).toMatch(/77\.00/u);
  app.pass(7 * DAY_MS);
  expect(await outcome(users.guest.get(path))).toBe('not_found');
});

test('she gets three links a day, which stop when her number changes, and none with SMS off', async ({
  app,
  users,
  office,
}) => {
  const send = () => office.as('member').post(OWN, { _id: randomUUID(), ...YEAR });
  for (let sent = 0; sent < 3; sent += 1) await ok(send());
  expect(await outcome(send())).toBe('too_many_tries');

  const links = await linksTo(app, MEMBER_PHONE);
  expect(links).toHaveLength(3);
  await app.rows(
    "update accounts set phone = '+233245550190', notices_by_sms = false where email = 'member@example.org'",
  );
  expect(await outcome(users.guest.get(links[0].path))).toBe('not_found');
  expect(await outcome(send())).toBe('no_sms_number');
});
