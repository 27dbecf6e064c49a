import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { STATEMENTS_KEPT_DAYS } from '#common/members/roll.ts';
import { DAY_MS } from '#common/platform/durations.ts';
import { readPdf } from '#server/testing/read-pdf.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { ROLL, RUNS, test } from '#server/testing/test-roll.ts';
import { purgeOldStatements, sweepStatements } from './sweep-statements.ts';

const YEAR = { from: '2027-01-01', to: '2027-12-31' };

/** Ama and Kojo have chosen a joint statement. With the online gift less its refund, they and Esi gave 127.00. */
async function someGiving({ app, office, roll }) {
  const ama = await roll.add({
    name: 'Ama Zed',
    member_number: '900',
    household: 'Zed house',
    email: 'ama@example.org',
  });
  const kojo = await roll.add({ name: 'Kojo Zed', household: 'Zed house' });
  await roll.chooseJoint(ama, kojo);
  const esi = await roll.add({ name: 'Esi Ɔbɛng', groups: ['Choir'] });
  await roll.cash([
    [1000, { person_id: ama.person_id }],
    [3000, { person_id: kojo.person_id }],
    [4200, { person_id: esi.person_id }],
    [9900],
  ]);
  const giver = { member_number: '900' };
  await office.refunded('grace', await office.paid({ giver }), 500);
  await office.paid({ giver, anonymous: true, lines: app.lines({ Tithe: 7700 }) });
  return { ama, kojo, esi };
}

test('a run prints cash and online gifts by person or household, for its own church only', async ({
  app,
  office,
  roll,
}) => {
  const { grace } = roll;
  const { ama } = await someGiving({ app, office, roll });
  const preview = (more) =>
    grace.read(`${RUNS}/preview?${new URLSearchParams({ ...YEAR, ...more })}`);
  const [choir] = (await grace.read(`${ROLL}/summary`)).groups;
  expect([
    await preview({}),
    await preview({ group_id: choir._id }),
    await preview({ include_empty: true }),
  ]).toMatchObject([
    { statement_count: 3, total_minor: 12700 },
    { statement_count: 1, total_minor: 4200 },
    { statement_count: 16, total_minor: 12700 },
  ]);

  const order = { ...YEAR, _id: randomUUID(), two_sided: true };
  const run = await ok(grace.post(RUNS, order));
  expect(await ok(grace.post(RUNS, order))).toEqual(run);
  expect(await outcome(grace.post(RUNS, YEAR))).toBe('statements_under_way');
  await sweepStatements(app.ctx);
  expect(await grace.read(`${RUNS}/${run._id}`)).toMatchObject({
    status: 'completed',
    done_count: 3,
    total_minor: 12700,
  });
  const pages = await readPdf(await grace.read(`${RUNS}/${run._id}/download`));
  expect(pages).toEqual(
    [/Ama Zed.*55\.00/, /^$/, /Esi Ɔbɛng.*42\.00/, /^$/, /Kojo Zed.*30\.00/, /^$/].map((words) =>
      expect.stringMatching(words),
    ),
  );
  expect(pages[0]).toMatch(/Cash.*Mobile money|Mobile money.*Cash/);
  expect(pages[0]).not.toMatch(/77\.00|Kojo/);
  expect(
    await readPdf(await grace.read(`${ROLL}/${ama._id}/statement?${new URLSearchParams(YEAR)}`)),
  ).toEqual([pages[0]]);

  const together = await ok(grace.post(RUNS, { ...YEAR, by: 'household', language: 'de' }));
  await sweepStatements(app.ctx);
  expect(await grace.list(`${RUNS}/${together._id}/statements`)).toMatchObject([
    { name: 'Esi Ɔbɛng', total_minor: 4200, outcome: 'printed' },
    { name: 'Zed house', total_minor: 8500 },
  ]);
  expect((await readPdf(await grace.read(`${RUNS}/${together._id}/download`)))[1]).toMatch(
    /Haushalt Zed house.*Ama Zed, Kojo Zed.*85\.00/,
  );

  const opened = (role) => outcome(office.as(role).get(`${RUNS}/${run._id}/download`));
  expect([await opened('bethel'), await opened('district'), await opened('counter')]).toEqual([
    'not_found',
    'forbidden',
    'forbidden',
  ]);
  expect([
    await outcome(grace.post(RUNS, { from: '2020-01-01', to: '2020-12-31' })),
    await outcome(grace.post(RUNS, { from: YEAR.to, to: YEAR.from })),
  ]).toEqual(['no_statements', 'end_before_start']);
});

test('a run mails each address once and prints the rest, can be stopped, and is forgotten', async ({
  app,
  users,
  office,
  roll,
}) => {
  const { grace } = roll;
  await someGiving({ app, office, roll });
  const order = { ...YEAR, delivery: 'email' };
  const stopped = await ok(grace.post(RUNS, order));
  await ok(grace.send('DELETE', `${RUNS}/${stopped._id}`));
  const run = await ok(grace.post(RUNS, order));
  await Promise.all([sweepStatements(app.ctx), sweepStatements(app.ctx)]);
  await sweepStatements(app.ctx);

  const mails = (await users.inbox('ama@example.org')).filter((text) =>
    text.includes('/statements/'),
  );
  expect(mails).toEqual([expect.not.stringMatching(/55\.00|\b900\b/)]);
  expect(await grace.read(`${RUNS}/${run._id}`)).toMatchObject({
    status: 'completed',
    mail_count: 1,
    mails_sent: 1,
    total_minor: 12700,
  });
  expect(await grace.list(`${RUNS}/${stopped._id}/statements?outcome=stopped`)).toHaveLength(3);
  expect((await readPdf(await grace.read(`${RUNS}/${run._id}/download`))).join()).toMatch(
    /^(?!.*Ama).*Esi.*Kojo/,
  );
  const [link] = /statements\/[\w-]+/.exec(mails[0]);
  expect([
    await outcome(users.guest.get(link)),
    await outcome(users.guest.post(link, { fact: '901' })),
  ]).toEqual(['fact_needed', 'wrong_fact']);
  expect(await readPdf(await ok(users.guest.post(link, { fact: '900' })))).toEqual([
    expect.stringMatching(/Ama Zed.*55\.00/),
  ]);

  app.pass(STATEMENTS_KEPT_DAYS * DAY_MS + 1);
  await purgeOldStatements(app.ctx);
  expect(await outcome(users.guest.get(link))).toBe('not_found');
  expect(await app.count(`messages where purpose like 'statement:%'`)).toBe(0);
});

test('a mailed statement reaches nobody who has left, and its link follows merges and mended addresses', async ({
  app,
  users,
  office,
  roll,
}) => {
  const { grace } = roll;
  const { ama, kojo, esi } = await someGiving({ app, office, roll });
  const edit = ({ _id }, fields) => ok(grace.put(`${ROLL}/${_id}`, fields));
  await edit(esi, { household: 'Zed house', email: 'esi@example.org', born_on: '1950-01-01' });
  await ok(grace.post(`${ROLL}/${esi._id}/transfer`, { to_church_id: office.ids.BETHEL }));
  const run = await ok(grace.post(RUNS, { ...YEAR, delivery: 'email', by: 'household' }));
  await sweepStatements(app.ctx);
  expect(await grace.list(`${RUNS}/${run._id}/statements`)).toMatchObject([
    { email: 'esi@example.org', total_minor: 4200 },
    { email: 'ama@example.org', total_minor: 8500 },
  ]);

  const [link] = /statements\/[\w-]+/.exec((await users.inbox('ama@example.org')).join());
  const opened = async () => (await readPdf(await ok(users.guest.post(link, { fact: '900' }))))[0];
  const kept = await roll.add({ name: 'Kojo K. Zed', household: 'Zed house' });
  await ok(roll.merge(kept, kojo));
  await roll.chooseJoint(kept);
  expect(await opened()).toMatch(/Ama Zed, Kojo K\. Zed.*85\.00/);
  await edit(ama, { household: 'Her own' });
  expect(await opened()).toMatch(/^(?!.*Kojo).*Ama Zed.*55\.00/);
  await edit(ama, { email: 'ama.zed@example.org' });
  expect(await outcome(users.guest.get(link))).toBe('not_found');
});
