import { expect, onTestFinished, vi } from 'vitest';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { openScreen, PHONE, signIn, textOf } from '#src/testing/open-screen.tsx';
import {
  dialog,
  fill,
  inDialog,
  main,
  says,
  sees,
  tap,
  textsOf,
  tick,
} from '#src/testing/steps.ts';

test('booking someone again is asked about, cancelling says whose place goes, and a refund that fails says so at once', async ({
  member,
  events,
  sandbox,
}) => {
  const event = await events.publish({ fee_minor: 4000 });
  const method = { kind: 'mobile_money', phone: member.phone };
  const first = await events.book(member.email, event, ['Afia Ɔsɛe'], method);
  await sandbox.answer('approve');
  await signIn(member.email);
  openScreen(`/events/${event._id}/book`, PHONE);
  await fill('Full name', 'afia osee');
  await tick('radio', 'Female');
  await tap(/^Pay /u);
  await sees('Already booked: afia osee');
  expect(textsOf('link', dialog)).toEqual([expect.stringContaining('Afia Ɔsɛe')]);
  await expectAccessible();
  expect(await sandbox.charges()).toHaveLength(1);
  await inDialog('It is someone else: book');
  await sees('Approve on your phone');
  expect(await sandbox.charges()).toHaveLength(2);
  const sent = vi.spyOn(globalThis, 'fetch');
  onTestFinished(() => sent.mockRestore());
  const held = () => sent.mock.calls.filter(([to]) => String(to.url ?? to).includes('seen=1'));
  await expect.poll(held).toHaveLength(1);
  await sandbox.answer('approve');
  await sees('You are booked');

  await sandbox.control({ refunds: 'pending' });
  openScreen(`/events/bookings/${first._id}`, PHONE);
  await sees('You are booked');
  await tap('Cancel the booking');
  await says('Not coming: Afia Ɔsɛe', dialog);
  await inDialog('Yes, cancel');
  await says('Refund on its way');
  const latest = async () => (await sandbox.state()).refunds.at(-1);
  await expect.poll(async () => (await latest())?.status).toBe('pending');
  await sandbox.post(`refunds/${(await latest()).id}/failed`);
  await says('Your refund has not gone through.');
  await expect.poll(() => textOf(main())).not.toContain('Refund on its way');
});
