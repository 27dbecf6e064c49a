import { createHmac, randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { DAY_MS } from '#common/platform/durations.ts';
import { applyRetention } from '#server/app.ts';
import {
  MEMBER_EMAIL,
  NEW_PASSWORD,
  ok,
  outcome,
  PASSWORD,
} from '#server/testing/test-accounts.ts';
import { BY_SAVED_CARD, BY_WALLET, cardCharges, PLANS, test } from '#server/testing/test-member.ts';

/** What a phone keeps of a request when its session ends. */
function sign({ session, outbox_key }, call) {
  const request = JSON.stringify({ ...call, nonce: randomUUID() });
  const signature = createHmac('sha256', outbox_key).update(request).digest('hex');
  return { session_id: session._id, request, signature };
}
const order = (action, { _id }) => ({
  method: 'POST',
  path: `${PLANS}/:id/${action}`,
  params: { id: _id },
});
const deliver = (app, signed) => app.post('outbox/deliver', signed);
const signOut = (app, { session }, unsent = true) =>
  ok(app.post(`auth/sessions/${session._id}/abandon`, { unsent }));

/** A phone that was signed out with the cancel of an offering still on it. */
async function leaveCancel({ app, member, users }) {
  const plan = await member.plan({ method: BY_WALLET });
  const phone = await users.signIn('member');
  await signOut(app, phone);
  return { plan, phone, signed: sign(phone, order('cancel', plan)) };
}

test('a cancel arrives after its session has ended, whose tokens are dead', async ({
  app,
  member,
  users,
}) => {
  const { plan, phone, signed } = await leaveCancel({ app, member, users });
  const { refresh_token } = phone;
  expect(await outcome(phone.get(PLANS))).toBe('invalid_token');
  expect(await outcome(app.post('auth/refresh', { refresh_token }))).toBe('invalid_token');

  expect(await ok(deliver(app, signed))).toEqual({});

  expect((await member.read(plan)).status).toBe('cancelled');
});

test('a saved-card gift is charged once however often it arrives, and only its reference is told', async ({
  app,
  member,
  users,
}) => {
  await member.saveCard();
  const phone = await users.signIn('member');
  const body = app.gift({ method: BY_SAVED_CARD, giver_present: false });
  const signed = sign(phone, { method: 'POST', path: 'give/initialize', body });
  await signOut(app, phone);

  const first = await ok(deliver(app, signed));

  expect(first).toEqual({ reference: expect.any(String) });
  expect(await ok(deliver(app, signed))).toEqual(first);
  expect(cardCharges(app)).toHaveLength(1);
});

test('a count arrives under the name of the counter who signed it', async ({ app, users }) => {
  const phone = await users.signIn('counter');
  const id = randomUUID();
  const body = {
    day: '2027-01-03',
    cash: [{ value_minor: 100, pieces: 5 }],
    lines: [{ kind: 'loose', offering_type_id: app.typeId('Tithe'), amount_minor: 500 }],
    signed: true,
  };
  await signOut(app, phone);

  await ok(
    deliver(app, sign(phone, { method: 'PUT', path: 'church/counts/:id', params: { id }, body })),
  );

  const stored = await ok((await users.signIn('grace')).get(`church/counts/${id}`));
  expect(JSON.stringify(stored)).toContain(phone.user.name);
});

test('a request that was delivered cannot be played again to undo what came after', async ({
  app,
  member,
  users,
}) => {
  const plan = await member.plan({ method: BY_WALLET });
  const signed = sign(await users.signIn('member'), order('pause', plan));
  await ok(deliver(app, signed));
  await ok(member.ask(plan, 'resume'));

  await ok(deliver(app, signed));

  expect((await member.read(plan)).status).toBe('active');
});

test('a signature is good for its own request and session alone', async ({
  app,
  member,
  users,
}) => {
  const { plan, signed } = await leaveCancel({ app, member, users });
  const { session } = await users.signIn('member');

  for (const changes of [
    { request: signed.request.replace('cancel', 'pause') },
    { session_id: session._id },
    { signature: '0'.repeat(64) },
  ])
    expect(await outcome(deliver(app, { ...signed, ...changes }))).toBe('request_withdrawn');
  expect((await member.read(plan)).status).toBe('active');
});

test('only what an outbox holds is delivered, within the rights of its owner', async ({
  app,
  other,
  users,
}) => {
  const phone = await users.signIn('member');
  const send = (call) => outcome(deliver(app, sign(phone, call)));
  const profile = (body) => send({ method: 'PUT', path: 'auth/profile', body });
  const count = { method: 'DELETE', path: 'church/counts/:id', params: { id: randomUUID() } };

  expect(await send({ method: 'GET', path: PLANS })).toBe('invalid_request');
  expect(await send(order('cancel', { _id: 'x' }))).toBe('invalid_request');
  expect(await profile({ language: 'de', name: 'Someone Else' })).toBe('invalid_request');
  expect(await send(count)).toBe('forbidden');
  expect(await send(order('cancel', await other.plan({ method: BY_WALLET })))).toBe(
    'plan_not_found',
  );
  expect(await profile({ language: 'de' })).toBe('ok');
  expect((await ok(phone.post('auth/check'))).user.language).toBe('de');
});

test('a session that ran out unused still delivers, for 30 days', async ({
  app,
  member,
  users,
}) => {
  const plan = await member.plan({ method: BY_WALLET });
  const phone = await users.signIn('member');
  app.pass(30 * DAY_MS);
  await applyRetention(app.ctx);
  await signOut(app, phone);

  expect(await outcome(deliver(app, sign(phone, order('pause', plan))))).toBe('ok');
  app.pass(DAY_MS);
  expect(await outcome(deliver(app, sign(phone, order('cancel', plan))))).toBe('request_withdrawn');
});

const WITHDRAWALS = {
  async 'ending the device from the list of devices'({ member, phone }) {
    const { data } = await ok(member.get('auth/sessions'));
    expect(data.filter((each) => each.signed_out)).toMatchObject([{ _id: phone.session._id }]);
    await ok(member.send('DELETE', `auth/sessions/${phone.session._id}`));
  },
  'the device saying that it has nothing left': ({ app, phone }) => signOut(app, phone, false),
  async 'a password reset'({ users }) {
    await ok(users.guest.post('auth/member/request-password-reset', { username: MEMBER_EMAIL }));
    const { link } = await users.latest(MEMBER_EMAIL);
    await ok(users.bearing(link).post('auth/reset-password', { password: NEW_PASSWORD }));
  },
  async deactivation({ users, phone }) {
    const admin = await users.signIn('admin');
    await ok(admin.post(`admin/users/${phone.id}/deactivate`, {}));
    await ok(admin.post(`admin/users/${phone.id}/approve`, {}));
  },
  'closing the account': ({ member }) =>
    ok(member.post('auth/account/close', { password: PASSWORD })),
};

test.for(Object.keys(WITHDRAWALS))('%s withdraws it', async (name, { app, member, users }) => {
  const { phone, signed } = await leaveCancel({ app, member, users });

  await WITHDRAWALS[name]({ app, member, users, phone });

  expect(await outcome(deliver(app, signed))).toBe('request_withdrawn');
});
