import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { runPlans } from '#server/giving/recurring/run-plans.ts';
import { sendBroadcasts } from '#server/messaging/broadcasts/send-broadcasts.ts';
import { MEMBER_EMAIL, MEMBER_PHONE, ok, outcome } from '#server/testing/test-accounts.ts';
import { BY_WALLET, chargeDays, historyOf, liveUntil } from '#server/testing/test-member.ts';
import { browserAt } from '#server/testing/test-push.ts';
import { ROLL, test } from '#server/testing/test-roll.ts';

const CHURCH_PLANS = 'church/recurring-offerings';
const [SHARED, SECOND, OWN] = ['+233557000001', '+233557000002', '+233557000003'];

const mark = (roll, { _id, name }, status) =>
  ok(roll.grace.send('PUT', `${ROLL}/${_id}`, { name, status }));

/** The member who signs in as `member`, and their entry. */
async function abena(office, roll) {
  const [entry] = await roll.find('101');
  return { member: office.as('member'), entry };
}

async function choirOf(app, office, roll, members) {
  const entries = [];
  for (const each of members) entries.push(await roll.add({ ...each, groups: ['Choir'] }));
  const [{ id }] = await app.rows(`select id from groups where name = 'Choir'`);
  const admin = office.as('admin');
  const body = { audience: 'group', group_id: id, message: 'Come early' };
  return {
    entries,
    preview: () => admin.read(`admin/bulk-sms/preview?audience=group&group_id=${id}`),
    queue: () => ok(admin.post('admin/bulk-sms', { ...body, broadcast_id: randomUUID() })),
    async send({ _id }) {
      await sendBroadcasts(app.ctx);
      const texted = app.world.sms.filter(({ message }) => message.startsWith(body.message));
      const { counts } = await admin.read(`admin/bulk-sms/${_id}`);
      return { to: texted.map(({ recipient }) => `+${recipient}`).toSorted(), counts };
    },
  };
}

test("a group's SMS leaves out the dead, also when it is waiting, and still reaches a widow on their number", async ({
  app,
  office,
  roll,
}) => {
  const choir = await choirOf(app, office, roll, [
    { name: 'Late Before', phone: SECOND, status: 'deceased' },
    { name: 'Late After', phone: OWN },
    // Whichever of a couple the row is kept under, the other still gets it.
    ...[SHARED, '+233557000004'].flatMap((phone) => [
      { name: 'Yaw Badu', phone },
      { name: 'Ama Badu', phone },
    ]),
  ]);
  expect(await choir.preview()).toMatchObject({ recipients: 3, without_number: 0 });
  const broadcast = await choir.queue();
  const named = await app.rows(
    `select r.id as _id, r.name from roll_entries r join broadcast_recipients b using (person_id)`,
  );
  for (const entry of named) await mark(roll, entry, 'deceased');
  expect(await choir.send(broadcast)).toMatchObject({
    to: [SHARED, '+233557000004'],
    counts: { sent: 2, cancelled: 1 },
  });
});

test('an SMS goes to the first number that can take one, and is counted as it is sent', async ({
  app,
  office,
  roll,
}) => {
  const choir = await choirOf(app, office, roll, [
    { name: 'Landline Only', phone: '+233302123456' },
    { name: 'Berlin Landline', phone: '+493012345678', other_phone: '+233302123457' },
    { name: 'Mobile Second', phone: '+233302123456', other_phone: SECOND },
    { name: 'Two Mobiles', phone: OWN, other_phone: SHARED },
    { name: 'Abroad', phone: '+4915123456789' },
  ]);
  expect(await choir.preview()).toMatchObject({ recipients: 3, without_number: 2 });
  expect((await choir.send(await choir.queue())).to).toEqual([SECOND, OWN, '+4915123456789']);
});

test("a guest's receipt is not texted to a landline", async ({ app, users, office }) => {
  await office.paid({ giver: { phone: '+493012345678' } });
  expect(await users.inbox('+493012345678')).toEqual([]);
  expect(await app.rows('select recipient, status from messages')).toContainEqual({
    recipient: '+493012345678',
    status: 'withdrawn',
  });
});

test('the birthday list has only the living', async ({ roll }) => {
  await roll.add({ name: 'Late Badu', born_on: '1940-03-02', status: 'deceased' });
  await roll.add({ name: 'Ama Badu', born_on: '1944-03-09' });
  const names = async (more = '') =>
    (await roll.grace.list(`${ROLL}?q=Badu&birth_month=3${more}`)).map(({ name }) => name);
  expect(await names()).toEqual(['Ama Badu']);
  expect(await names('&status=deceased')).toEqual(['Late Badu']);
});

test('a death stops recurring offerings in silence, and unmarking it makes up for no date', async ({
  app,
  users,
  office,
  roll,
}) => {
  const { member, entry } = await abena(office, roll);
  await member.saveCard();
  const [byCard, byWallet] = [await member.plan(), await member.plan({ method: BY_WALLET })];
  const heard = async () => [
    ...(await users.inbox(MEMBER_PHONE)),
    ...(await users.inbox(MEMBER_EMAIL)),
    ...(await member.list('auth/notifications')),
  ];
  const before = await heard();
  const expectActive = async (count) => {
    for (const role of ['grace', 'hq', 'admin']) {
      const { currencies } = await office
        .as(role)
        .read(`${role === 'admin' ? role : 'church'}/dashboard/stats`);
      const { active_count: active, monthly_minor: minor } = currencies[0].recurring;
      expect([active, minor > 0], role).toEqual([count, count > 0]);
    }
  };
  await expectActive(2);

  await mark(roll, entry, 'deceased');
  await expectActive(0);
  const stopped = { status: 'paused', problem: 'giver_died', next_day: null };
  expect(await member.read(`member/recurring-offerings/${byCard._id}`)).toMatchObject(stopped);
  expect(await roll.grace.list(`${CHURCH_PLANS}?status=paused`)).toMatchObject([stopped, stopped]);
  expect(await roll.grace.list(`${CHURCH_PLANS}?status=active`)).toEqual([]);
  await liveUntil(app, '2027-01-20T12:00Z');
  expect(await heard()).toEqual(before);
  expect(await app.count('gifts where plan_id is not null')).toBe(0);

  await mark(roll, entry, 'active');
  await liveUntil(app, '2027-01-24T12:00Z');
  expect(chargeDays(app)).toEqual(['2027-01-24']);
  expect(historyOf(await member.read(`member/recurring-offerings/${byWallet._id}`))).toEqual([
    '2027-01-10 missed',
    '2027-01-17 missed',
    '2027-01-24 awaiting_giver',
  ]);
});

test('a charge, an SMS and a push that were waiting when the death was marked never go, but a code does', async ({
  app,
  users,
  office,
  roll,
}) => {
  const { member, entry } = await abena(office, roll);
  await member.saveCard();
  await member.plan({ start_day: '2027-01-03' });
  await member.plan({ start_day: '2027-01-03', method: BY_WALLET });
  const before = await users.inbox(MEMBER_PHONE);
  await runPlans(app.ctx);
  const phone = browserAt(app, 'phone');
  await ok(member.send('PUT', 'auth/notifications/push', phone.subscription));
  await member.plan({ start_day: '2027-01-03', method: BY_WALLET });
  await runPlans(app.ctx);
  expect(await app.count('gifts where plan_id is not null')).toBe(3);

  await mark(roll, entry, 'deceased');
  await app.sweep();
  expect([await users.inbox(MEMBER_PHONE), phone.received()]).toEqual([before, []]);
  await ok(users.guest.post('auth/member/request-password-reset', { username: MEMBER_PHONE }));
  expect((await users.latest(MEMBER_PHONE)).code).toMatch(/^\d{6}$/u);

  await mark(roll, entry, 'active');
  await liveUntil(app, '2027-01-05T12:00Z');
  expect(chargeDays(app)).toEqual([]);
});

test('a merge with an entry that is marked deceased stops a recurring offering too', async ({
  app,
  office,
  roll,
}) => {
  const { member, entry } = await abena(office, roll);
  await member.plan({ method: BY_WALLET });
  await ok(roll.merge(entry, await roll.add({ name: entry.name, status: 'deceased' })));
  await liveUntil(app, '2027-01-11T12:00Z');
  expect(await app.count('gifts where plan_id is not null')).toBe(0);
});

test('a recurring offering that is credited to the dead stops though its account is not linked', async ({
  app,
  office,
  roll,
}) => {
  const { member, entry } = await abena(office, roll);
  await member.saveCard();
  await member.plan();
  await liveUntil(app, '2027-01-11T12:00Z');
  await ok(roll.grace.send('DELETE', `${ROLL}/${entry._id}/account`));
  await mark(roll, entry, 'deceased');
  await liveUntil(app, '2027-01-25T12:00Z');
  expect(chargeDays(app)).toEqual(['2027-01-10']);
  expect(await roll.grace.list(CHURCH_PLANS)).toMatchObject([{ problem: 'giver_died' }]);
});

test("a widow who gives under her husband's number gets her receipt", async ({
  users,
  office,
  roll,
}) => {
  await roll.add({ name: 'Yaw Badu', member_number: '900', phone: SHARED, status: 'deceased' });
  await office.paid({ member_number: '900', method: { ...BY_WALLET, phone: SHARED } });
  expect(await users.inbox(SHARED)).toHaveLength(1);
});

test('marking a death does not tell staff whose an anonymous recurring offering is', async ({
  app,
  office,
  roll,
}) => {
  const { member, entry } = await abena(office, roll);
  await member.plan({ method: BY_WALLET, anonymous: true });
  const before = await roll.grace.list(CHURCH_PLANS);
  await mark(roll, entry, 'deceased');
  expect(await roll.grace.list(CHURCH_PLANS)).toEqual(before);
  await liveUntil(app, '2027-01-11T12:00Z');
  const [after] = await roll.grace.list(CHURCH_PLANS);
  expect([after.status, after.problem]).toEqual(['paused', undefined]);
});

test("a church's staff pause a recurring offering once, its giver is told, and resumes it", async ({
  app,
  users,
  office,
  roll,
}) => {
  const { member } = await abena(office, roll);
  await member.saveCard();
  const plan = await member.plan();
  const pause = (role) => office.as(role).post(`${CHURCH_PLANS}/${plan._id}/pause`);
  expect([await outcome(pause('bethel')), (await pause('counter')).status]).toEqual([
    'plan_not_found',
    403,
  ]);

  await ok(pause('grace'));
  expect(await ok(pause('grace'))).toMatchObject({
    status: 'paused',
    problem: 'paused_by_staff',
    in_trouble: false,
  });
  expect(
    (await users.inbox(MEMBER_PHONE)).filter((text) => text.includes('has paused')),
  ).toHaveLength(1);
  expect(
    await app.count(
      `audit_entries where action = 'recurring_offering.paused_by_staff' and person_id is not null`,
    ),
  ).toBe(1);
  await liveUntil(app, '2027-01-12T12:00Z');
  await ok(member.ask(plan, 'resume'));
  await liveUntil(app, '2027-01-18T12:00Z');
  expect(chargeDays(app)).toEqual(['2027-01-17']);
});
