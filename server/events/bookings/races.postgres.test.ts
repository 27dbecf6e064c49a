import { expect } from 'vitest';
import { HOLD_MS } from '#common/events/limits.ts';
import { startSession } from '#server/identity/auth/sessions.ts';
import { addAccount } from '#server/identity/core/account-store.ts';
import { addPerson } from '#server/members/core/people.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { DORM, man, test, woman } from '#server/testing/test-events.ts';

/** Members of GRACE, signed in without a password's cost. */
async function crowdOf(app, users, size) {
  const { ctx } = app;
  const join = async (_, index) => {
    const personId = await addPerson(ctx, { kind: 'member', name: `Member ${index}` });
    const account = await addAccount(ctx, {
      personId,
      kind: 'member',
      status: 'active',
      churchId: app.grace._id,
      email: `crowd${index}@example.org`,
      emailConfirmed: true,
      passwordHash: 'none',
      language: 'en',
    });
    return users.sessionOf(
      await startSession(ctx, account, { address: '127.0.0.1', language: 'en' }),
    );
  };
  return Promise.all(Array.from({ length: size }, join));
}

test('200 bookings at once for 50 beds fill exactly 50', async ({ app, planner, users }) => {
  const event = await planner.publish(
    {},
    ['Men', 'male', DORM, 4, 5],
    ['Women', 'female', DORM, 4, 5],
    ['Any', 'any', DORM, 5, 2],
  );
  const crowd = await crowdOf(app, users, 200);
  const answers = await Promise.all(
    crowd.map((member, index) =>
      outcome(
        member.post(
          'member/bookings',
          event.request([(index % 2 ? man : woman)(`Person ${index}`, DORM)]),
        ),
      ),
    ),
  );

  expect(answers.filter((code) => code === 'ok')).toHaveLength(50);
  expect(new Set(answers)).toEqual(new Set(['no_beds', 'ok']));
  expect(await app.count('event_beds where attendee_id is not null')).toBe(50);
  expect([await app.count('attendees'), await app.count('payments')]).toEqual([50, 50]);
});

test('late payments, new bookings and cancellings that race never share a bed or lose money', async ({
  app,
  planner,
  users,
}) => {
  const event = await planner.publish({}, ['Men', 'male', DORM, 2, 3]);
  const crowd = await crowdOf(app, users, 12);
  const book = (member) => member.post('member/bookings', event.request([man('Someone', DORM)]));
  const late = await Promise.all(crowd.slice(0, 6).map((member) => ok(book(member))));
  app.pass(HOLD_MS);

  const answers = await Promise.all([
    ...late.map(({ payment }) => app.act(payment, 'approve').then(() => 'ok')),
    ...late
      .slice(0, 2)
      .map(({ _id }, index) => outcome(crowd[index].post(`member/bookings/${_id}/cancel`))),
    ...crowd.slice(6).map((member) => outcome(book(member))),
    app.sweep().then(() => 'ok'),
  ]);
  expect(answers.filter((code) => code !== 'ok' && code !== 'no_beds')).toEqual([]);
  expect(
    await app.count(`bookings where paid_minor > 0 and status in ('confirmed', 'unplaced')`),
  ).toBe(4);
  expect(await app.count(`bookings where status = 'cancelled' and refund_due_minor = 14000`)).toBe(
    2,
  );
  expect(await app.count('event_beds where attendee_id is not null')).toBe(
    await app.count(`attendees where status in ('held', 'confirmed')`),
  );
});
