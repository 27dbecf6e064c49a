import { expect, onTestFinished, vi } from 'vitest';
import { progressOf } from '#common/payments/status.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { sweepWatched } from '#server/payments/sweepers/sweep-watched.ts';
import { ok, outcome } from '#server/testing/test-accounts.ts';
import { man, test } from '#server/testing/test-events.ts';
import { eventually } from '#server/testing/test-sockets.ts';

test.for([
  ['approve', { status: 'confirmed', payment: { status: 'success' } }],
  ['decline', { status: 'held', payment: { status: 'failed', next_step: 'try_again' } }],
])(
  "a booking's held request takes no room, and is told when its member chooses to %s",
  async ([act, shown], { app, planner, office }) => {
    onTestFinished(await app.ctx.watches.listen(app.database));
    const event = await planner.publish();
    const { _id, payment } = await ok(event.book('member', man('Kofi')));
    const path = `member/bookings/${_id}?wait_seconds=25&seen=${progressOf(payment)}`;
    expect(await outcome(office.as('member2').get(path))).toBe('booking_not_found');
    const added = vi.spyOn(app.ctx.watches, 'add');
    const answer = ok(office.as('member').get(path));
    await eventually(() => expect(added).toHaveBeenCalled());
    app.ctx.config.requestsAtOnce = 1;
    await ok(office.as('member2').get('member/bookings'));

    await app.act(payment, act);
    app.pass(2 * SECOND_MS);
    await sweepWatched(app.ctx);
    expect(await answer).toMatchObject(shown);
    expect(await ok(office.as('member').get(path))).toMatchObject(shown);
  },
);
