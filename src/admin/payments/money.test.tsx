import { screen, waitFor } from '@testing-library/react';
import { expect } from 'vitest';
import { giveByApi, daysAhead } from '#server/testing/demo-client.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { api, openScreen, signIn } from '#src/testing/open-screen.tsx';
import {
  dialog,
  downloaded,
  expectAudited,
  exportCsv,
  fill,
  follow,
  inDialog,
  openSection,
  part,
  press,
  region,
  row,
  rowsOf,
  says,
  search,
  tap,
  tick,
} from '#src/testing/steps.ts';

const FLAGGED = 'Flagged payments';

test("an admin refunds any church's gift, reports on all, and clears a short settlement and the flagged payments", async () => {
  const gift = await giveByApi(api, 'BETHEL', 6400);
  await signIn('admin');
  openScreen('/admin/transactions');
  await tap(/^Church ?All$/u);
  await search('kumasi', dialog);
  await inDialog(/^Kumasi Area/u);
  await expect.poll(() => location.search).toContain('church_id=');
  await search(gift.reference);
  await expect
    .poll(() => rowsOf('Transactions'))
    .toEqual([expect.stringContaining('Bethel Assembly')]);
  await expectAccessible();
  await follow(undefined, row('Transactions'));
  await tap('Refund');
  await fill('Reason', 'Wrong church');
  await press('{Enter}');
  await inDialog('Close');
  await says('Paid back', region('Refunds'));
  await expectAccessible();

  await openSection('Reports');
  await tick('radio', 'By church');
  await follow('Kumasi Area', part('table'));
  await says('Bantama District', part('table'));
  await expectAccessible();
  expect(String((await downloaded(() => tap('CSV'))).content)).toContain('Bantama District');

  await openSection('Recurring offerings');
  await waitFor(row('Recurring offerings'));
  await expectAccessible();
  expect(await exportCsv()).toContain('Grace Assembly');

  await openSection('Settlements');
  await follow(/^Settlements to look at/u);
  await waitFor(row('Settlements', 'Short'));
  await expectAccessible();
  await follow(undefined, row('Settlements', 'Short'));
  await tap('Mark as looked into');
  await fill(/What you found/u, 'A bank charge of 5.00');
  await inDialog('Save');
  await screen.findByText(/^Looked into by an admin/u);
  await expectAccessible();

  await openSection(FLAGGED);
  const flag = (text) => row(FLAGGED, 'Bethel', text);
  await tap(undefined, flag('80.00'));
  await expectAccessible();
  await inDialog('Pay it back');
  await tap(/^Pay back GH₵ 80\.00/u);
  await says('has been paid back', dialog);
  await inDialog('Back');
  await says('Paid back', flag('80.00'));
  await tap(undefined, flag('Wrong amount'));
  await inDialog('Settled another way');
  await fill('How it was settled', 'Repaid in cash');
  await inDialog('Record as settled');
  await says('Settled another way', flag('Wrong amount'));
  await follow(/Disputes/u);
  await says('Grace Assembly', row('Disputes'));
  await expectAccessible();

  for (const action of [
    'Refund requested',
    'Report exported',
    'Recurring offerings exported',
    'Settlement resolved',
    'Payment resolved',
  ])
    await expectAudited(action);
});

test('a flagged payment for a booking shows its church and payer, and leads to the booking', async ({
  events,
  person,
  sandbox,
}) => {
  const day = daysAhead(300);
  const event = await events.publish({
    name: 'Choir Retreat',
    start_day: day,
    end_day: day,
    fee_minor: 5000,
  });
  await events.book('member@example.org', event, ['Ama Zebedee'], {
    kind: 'mobile_money',
    phone: person.phone,
  });
  await sandbox.answer('approve', { amount: 4000 });

  await signIn('admin');
  openScreen('/admin/flagged?q=choir');
  await says(/Grace Assembly.*Choir Retreat.*Abena Mensah/u, row(FLAGGED));
  await tap(undefined, row(FLAGGED));
  await follow(undefined, dialog);
  await says('Abena Mensah', row('Bookings'));
});
