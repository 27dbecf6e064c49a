import { expect } from 'vitest';
import { ok, PASSWORD, urn } from '#server/testing/test-accounts.ts';
import { addAdmin, allowing } from '#server/testing/test-admins.ts';
import { csvOf } from '#server/testing/test-church.ts';
import { man, test } from '#server/testing/test-events.ts';
import { BY_WALLET } from '#server/testing/test-member.ts';

const TRAIL = 'admin/audit-trails';
const MEMBER = "(select person_id from accounts where email = 'member@example.org')";

const listed = async (client, path) => (await ok(client.get(path))).data;
const wholeTrail = async (client) =>
  JSON.stringify([
    await listed(client, `${TRAIL}?limit=500`),
    await csvOf(client.get(`${TRAIL}/export/all`)),
  ]);

test('the trail keeps neither the giver nor the network address of what a giver does', async ({
  app,
  office,
}) => {
  const member = office.as('member');
  await office.paid({ anonymous: true, save_method: true }, 'member');
  await member.plan({ anonymous: true, method: BY_WALLET });
  const asGuest = app.gift({ anonymous: true });
  await office.paid(asGuest);
  await ok(member.post('member/gifts/claim', { gift_ids: [asGuest.gift_id] }));

  const [{ person_id }] = await app.rows(`select * from ${MEMBER} member`);
  const kept = await app.rows(`select * from audit_entries
    where split_part(action, '.', 1) in ('gift', 'recurring_offering', 'saved_method')`);
  expect(kept.map(({ action }) => action)).toEqual(
    expect.arrayContaining(['gift.claimed', 'recurring_offering.created', 'saved_method.saved']),
  );
  expect(JSON.stringify(kept)).not.toContain(person_id);
  expect(kept.filter((entry) => entry.address !== null || entry.person_id !== null)).toEqual([]);
  const byPeople = await office.as('admin').list(`${TRAIL}?subject=gift&by=people`);
  expect(byPeople.map(({ by }) => by)).toEqual(['giver', 'giver', 'giver']);
});

test('attaching a gift is the deed of the staff who did it, and says whose it is only to those who may see givers', async ({
  app,
  users,
  office,
}) => {
  const grace = office.as('grace');
  const gift = await office.paid({ giver: { name: 'Yaw Dolenor' } });
  const [member] = await grace.list('church/roll?q=101');
  await ok(grace.put(`church/roll/${member._id}/gifts/${gift._id}`));

  const auditor = await addAdmin(app, users, 'auditor', { roles: ['auditor'] });
  const query = `${TRAIL}?subject=gift&q=adjei`;
  const [full, narrow] = [await listed(office.as('admin'), query), await listed(auditor, query)];
  for (const rows of [full, narrow])
    expect(rows).toMatchObject([{ action: 'gift.attached', actor: { name: 'Comfort Adjei' } }]);
  expect(Object.values(full[0].names)).toContain(member.name);
  expect(narrow[0]).toEqual(expect.objectContaining({ before: {}, after: {}, names: {} }));
});

test('closing an account erases its network addresses from the trail, and nothing else can be changed there', async ({
  app,
  users,
  office,
}) => {
  await users.login('member@example.org', 'Wrong#2026');
  await ok(office.as('grace').post('auth/check'));
  const [{ person_id }] = await app.rows(`select * from ${MEMBER} member`);
  await ok(office.as('member').post('auth/account/close', { password: PASSWORD }));

  const own = await app.rows(`select address from audit_entries where person_id = '${person_id}'`);
  expect(new Set(own.map(({ address }) => address))).toEqual(new Set([null]));
  expect(await app.count('audit_entries where address is not null')).toBeGreaterThan(0);
  for (const change of ["address = '192.0.2.1'", 'address = null, person_id = null'])
    await expect(app.rows(`update audit_entries set ${change}`)).rejects.toMatchObject({
      cause: { message: 'audit_entries is append-only' },
    });
});

test('the trail names attendees and those who booked only to admins who may list them', async ({
  app,
  users,
  office,
  planner,
}) => {
  const event = await planner.publish();
  const booking = await event.paid('member', man('Kwame Zebedee'));
  await app.rows(`insert into audit_entries (id, at, action, subject_id)
    select gen_random_uuid(), now(), 'attendee.checked_in', id from attendees`);
  const auditor = await addAdmin(app, users, 'auditor', { roles: ['auditor'] });
  const organiser = await addAdmin(app, users, 'organiser', {
    roles: ['auditor'],
    special_allow: [urn('Event', event._id, 'CanOrganise')],
  });
  const ofBooking = `${TRAIL}?subject_id=${booking._id}`;

  expect(await wholeTrail(auditor)).not.toContain('Zebedee');
  expect(JSON.stringify(await listed(auditor, ofBooking))).not.toMatch(/Abena|127\.0\.0\.1/u);
  expect(await listed(auditor, `${ofBooking}&q=abena`)).toEqual([]);
  for (const client of [organiser, office.as('admin')]) {
    expect(await wholeTrail(client)).toContain('Zebedee');
    expect(await listed(client, `${ofBooking}&q=abena`)).toMatchObject([
      { action: 'booking.made', actor: { name: 'Abena Mensah' } },
    ]);
  }
});

test('an admin who may not list users reads and finds none of their names in the trail or the logs', async ({
  app,
  users,
  office,
}) => {
  const grace = office.as('grace');
  await ok(grace.post('auth/logs', { route: '/church/users', comment: 'Church Users' }));
  await ok(grace.put('church/profile', { town: 'Elsewhere' }));
  await grace.read('auth/account/export');
  const reading = ['AuditTrail:CanView', 'Log:CanView'];
  const [blind, sighted] = [
    await addAdmin(app, users, 'blind', { special_allow: allowing(...reading) }),
    await addAdmin(app, users, 'sighted', { special_allow: allowing(...reading, 'User:CanView') }),
  ];

  for (const path of [TRAIL, 'admin/logs/access', 'admin/logs/sign-ins']) {
    expect(JSON.stringify(await listed(blind, path)), path).not.toContain('Adjei');
    const exported = JSON.stringify(await csvOf(blind.get(`${path}/export/all`)));
    expect(exported, path).toContain('Someone whose name you may not see');
    expect(await listed(blind, `${path}?q=adjei`), path).toEqual([]);
    expect(JSON.stringify(await listed(sighted, `${path}?q=adjei`)), path).toContain('Adjei');
  }
});

test("the trail gives a role's and a policy's name, also once they are removed", async ({
  app,
  users,
  office,
}) => {
  const admin = office.as('admin');
  const at = (path) => `admin/permissions/${path}`;
  const policy = await ok(admin.post(at('policy'), { name: 'Læse & søge', grants: [] }));
  const role = await ok(
    admin.post(at('user-role'), { name: 'Ɔsɛe’s Desk', policies: [policy._id] }),
  );
  const clerk = await addAdmin(app, users, 'clerk', {});
  for (const roles of [[{ key: role._id }, { key: 'auditor' }], []]) {
    const { version } = await admin.read(at(clerk.id));
    await ok(admin.put(at(clerk.id), { roles, version }));
  }
  async function expectNamed() {
    const rows = await csvOf(admin.get(`${TRAIL}/export/all?by=admins`));
    const words = (what) => JSON.stringify(rows.filter((row) => row.What.startsWith(what)));
    expect(words('Account')).toMatch(/Ɔsɛe’s Desk/u);
    expect(words('Account')).toMatch(/Auditor/u);
    expect(words('Role')).toMatch(/Læse & søge/u);
  }

  await expectNamed();
  await ok(admin.send('DELETE', at(`user-role/${role._id}`)));
  await ok(admin.send('DELETE', at(`policy/${policy._id}`)));
  await expectNamed();
});
