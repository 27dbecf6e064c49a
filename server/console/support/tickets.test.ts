import { randomUUID } from 'node:crypto';
import sharp from 'sharp';
import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { formOf, ok, outcome, PDF, photo, test } from '#server/testing/test-accounts.ts';

const TICKETS = 'auth/support-tickets';

test('a ticket is opened once with its files, answered, noticed and closed', async ({
  app,
  users,
}) => {
  const [member, admin] = [await users.signIn('member'), await users.signIn('admin')];
  const form = formOf(
    { subject: 'No receipt', message: 'See these', message_id: randomUUID() },
    ['attachments', 'Ɔsɛe";x.html', PDF],
    ['attachments', '../shot.png', await photo(3000, 300)],
  );
  const ticket = await ok(member.post(TICKETS, form));
  expect(await ok(member.post(TICKETS, form))).toEqual(ticket);
  const [picture, pdf] = ticket.messages[0].attachments.toSorted((a, b) =>
    b.type.localeCompare(a.type),
  );
  expect([picture.name, pdf.name]).toEqual(['shot.jpg', expect.stringMatching(/^Ɔsɛe\w+\.pdf$/)]);

  const download = await member.get(`${TICKETS}/${ticket._id}/attachments/${pdf._id}`);
  expect(download.body).toEqual(PDF);
  expect(download.headers.get('content-disposition')).toMatch(
    /^attachment; filename\*=UTF-8''[\w%]+\.pdf$/,
  );
  expect(download.headers.get('content-security-policy')).toContain('sandbox');
  const { body } = await admin.get(
    `admin/support-tickets/${ticket._id}/attachments/${picture._id}`,
  );
  expect([(await sharp(body).metadata()).width, body.includes('Hidden Owner')]).toEqual([
    2000,
    false,
  ]);

  app.pass(MINUTE_MS);
  expect(
    (
      await ok(
        admin.post(`admin/support-tickets/${ticket._id}/messages`, { message: 'Sent again' }),
      )
    ).status,
  ).toBe('answered');
  const { data, unread } = await ok(member.get('auth/notifications'));
  expect([unread, data[0]]).toMatchObject([
    2,
    { kind: 'ticket_reply', values: { subject: 'No receipt' }, link: `/support/${ticket._id}` },
  ]);
  for (const [reader, left] of [
    [admin, 2],
    [member, 1],
  ]) {
    await ok(reader.post('auth/notifications/read', { ids: [data[0]._id] }));
    expect((await ok(member.get('auth/notifications'))).unread).toBe(left);
  }

  const closed = await ok(
    member.post(`${TICKETS}/${ticket._id}/messages`, { message: 'Thanks', close: true }),
  );
  expect([closed.status, closed.messages.map((each) => each.from_support)]).toEqual([
    'closed',
    [false, true, false],
  ]);
});

test("another account's ticket, message and attachment are not there, and a page is no attachment", async ({
  users,
}) => {
  const [member, other] = [await users.signIn('member'), await users.signIn('member2')];
  const fields = { subject: 'Private', message: 'Mine' };
  const { _id, messages } = await ok(
    member.post(TICKETS, formOf(fields, ['attachments', 'a.pdf', PDF])),
  );
  const file = messages[0].attachments[0]._id;
  const own = await ok(other.post(TICKETS, fields));

  for (const path of [
    `${TICKETS}/${_id}`,
    `${TICKETS}/${_id}/attachments/${file}`,
    `${TICKETS}/${own._id}/attachments/${file}`,
    `avatars/${file}`,
  ]) {
    expect(await outcome(other.get(path))).toBe('not_found');
  }
  expect(await outcome(other.post(`${TICKETS}/${_id}/messages`, fields))).toBe('not_found');
  expect(await outcome(other.post(TICKETS, { ...fields, message_id: messages[0]._id }))).toBe(
    'id_conflict',
  );
  expect(
    await outcome(other.post(TICKETS, formOf(fields, ['attachments', 'a.pdf', '<html></html>']))),
  ).toBe('invalid_file');
  expect((await ok(other.get(TICKETS))).data).toMatchObject([{ _id: own._id }]);
});

test('the inbox is searched, filtered and sorted, and no ticket is closed over an unread message', async ({
  users,
}) => {
  const [member, admin] = [await users.signIn('member'), await users.signIn('admin')];
  const { _id } = await ok(member.post(TICKETS, { subject: 'Receipt', message: 'For Ɔsɛe' }));
  const other = await ok(member.post(TICKETS, { subject: 'Card', message: 'It expired' }));
  const at = `admin/support-tickets/${_id}`;
  const subjects = async (query) =>
    (await ok(admin.get(`admin/support-tickets?${query}`))).data.map(({ subject }) => subject);
  await ok(admin.post('admin/support-message', { ticket_id: other._id, message: 'Add a new one' }));
  expect((await ok(admin.get(`admin/support-message?ticket_id=${other._id}`))).data).toMatchObject([
    { author: member.user.name },
    { author: admin.user.name, from_support: true },
  ]);
  expect(await subjects('q=osee')).toEqual(['Receipt']);
  expect(await subjects('q=member@example.org&sort=subject')).toEqual(['Card', 'Receipt']);
  expect(await subjects('status=answered')).toEqual(['Card']);

  const { version, asker } = await ok(admin.get(at));
  expect(asker).toMatchObject({ _id: member.id, church_name: 'Grace Assembly', phone: '••• 2000' });
  await ok(member.post(`${TICKETS}/${_id}/messages`, { message: 'One more thing' }));
  expect(await outcome(admin.put(at, { status: 'closed', version }))).toBe('stale_edit');
  await ok(admin.put(at, { status: 'closed' }));
  expect((await ok(member.get(`${TICKETS}/${_id}`))).status).toBe('closed');
  expect(await ok(admin.put(at, { status: 'open' }))).toMatchObject({
    status: 'open',
    message_count: 2,
  });
});
