import { expect } from 'vitest';
import { ok } from '#server/testing/test-accounts.ts';
import { FEE, man, test } from '#server/testing/test-events.ts';
import { eventually, serveSockets } from '#server/testing/test-sockets.ts';

async function cancelled({ app, planner, office }, refunds) {
  const event = await planner.publish();
  const booking = await event.paid('member', man('Kofi'));
  app.control({ refunds });
  const answer = await ok(office.as('member').post(`member/bookings/${booking._id}/cancel`));
  return { event, answer };
}

test('a member is shown a failed refund as owed, until it is sent again', async ({
  app,
  planner,
  office,
}) => {
  const { event, answer } = await cancelled({ app, planner, office }, 'failed');
  await eventually(async () =>
    expect(await event.read('member', answer)).toMatchObject({
      owed_minor: FEE,
      refunded_minor: 0,
    }),
  );

  app.control({ refunds: 'pending' });
  await ok(planner.admin.post(`${event.at}/bookings/${answer._id}/refund`));
  expect(await event.read('member', answer)).toMatchObject({ owed_minor: 0, stalled_minor: 0 });
});

test('a refund that the gateway holds up is shown as that, and asks for attention', async ({
  app,
  planner,
  office,
}) => {
  const { event, answer } = await cancelled({ app, planner, office }, 'needs-attention');
  await eventually(async () =>
    expect(await event.read('member', answer)).toMatchObject({ stalled_minor: FEE, owed_minor: 0 }),
  );
  expect(await planner.admin.list(`${event.at}/bookings?attention=true`)).toMatchObject([
    { _id: answer._id, stalled_minor: FEE },
  ]);

  await office.moveLatest('refunds', 'processed');
  expect(await event.read('member', answer)).toMatchObject({
    stalled_minor: 0,
    refunded_minor: FEE,
  });
  expect(await planner.admin.list(`${event.at}/bookings?attention=true`)).toEqual([]);
});

test.for(['failed', 'needs-attention'])(
  "the member's open app hears when a refund on its way turns %s",
  async (to, { app, planner, office, users }) => {
    await cancelled({ app, planner, office }, 'pending');
    const { access_token } = await users.signIn('member');
    const { heard } = await (await serveSockets(app)).connect(access_token);
    await office.moveLatest('refunds', to);
    await eventually(() => expect(heard).toContain('events'));
  },
);
