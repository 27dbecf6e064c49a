import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { formOf, ok, PDF, photo, test } from '#server/testing/test-accounts.ts';

const TICKETS = 'auth/support-tickets';
const CONFLICT = { status: 409, body: { code: 'id_conflict' } };

test('a message’s id with other words, files or wishes is refused', async ({ app, users }) => {
  const member = await users.signIn('member');
  const fields = { subject: 'Receipt', message: 'I gave 50', message_id: randomUUID() };
  const shot = ['attachments', 'shot.png', await photo(30, 30)];
  const { _id } = await ok(member.post(TICKETS, formOf(fields, shot)));
  for (const other of [
    formOf({ ...fields, message: 'I gave 500' }, shot),
    formOf({ ...fields, subject: 'Refund' }, shot),
    formOf(fields),
    formOf(fields, ['attachments', 'shot.png', await photo(40, 30)]),
    formOf(fields, shot, ['attachments', 'more.pdf', PDF]),
  ])
    expect(await member.post(TICKETS, other)).toMatchObject(CONFLICT);
  await ok(member.post(TICKETS, formOf(fields, shot)));

  const reply = { message: 'Thanks', message_id: randomUUID() };
  const send = (body) => member.post(`${TICKETS}/${_id}/messages`, body);
  await ok(send(reply));
  expect(await send({ ...reply, message: 'No thanks' })).toMatchObject(CONFLICT);
  expect(await send({ ...reply, close: true })).toMatchObject(CONFLICT);
  expect(await member.post(TICKETS, { ...reply, subject: 'Receipt' })).toMatchObject(CONFLICT);
  await ok(send(reply));
  expect(await app.count(`ticket_messages where ticket_id = '${_id}'`)).toBe(2);
});

test('a new ticket takes the id of its first message, unless a ticket has that id', async ({
  users,
}) => {
  const member = await users.signIn('member');
  const fields = { subject: 'Receipt', message: 'Where is it?' };
  const message_id = randomUUID();
  expect((await ok(member.post(TICKETS, { ...fields, message_id })))._id).toBe(message_id);
  const { _id } = await ok(member.post(TICKETS, fields));
  expect(
    await member.post(TICKETS, { ...fields, message: 'Other', message_id: _id }),
  ).toMatchObject(CONFLICT);
});

test('a post’s or a roll member’s id with other content is refused', async ({ users }) => {
  const [admin, church] = [await users.signIn('admin'), await users.signIn('grace')];
  const post = (body) => ({ _id: postId, texts: { en: { title: 'Service', body } } });
  const postId = randomUUID();
  await ok(admin.post('admin/blogs', post('At 7 AM')));
  expect(await admin.post('admin/blogs', post('At 9 AM'))).toMatchObject(CONFLICT);

  const entry = { _id: randomUUID(), name: 'Ama Bawa', phone: '024 400 0111', groups: ['Choir'] };
  await ok(church.post('church/roll', entry));
  await ok(church.post('church/roll', entry));
  for (const other of [{ name: 'Esi Bawa' }, { phone: '' }, { groups: ['Choir', 'Youth'] }])
    expect(await church.post('church/roll', { ...entry, ...other })).toMatchObject(CONFLICT);
});
