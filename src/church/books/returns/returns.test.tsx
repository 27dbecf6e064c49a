import { screen, waitFor } from '@testing-library/react';
import { expect } from 'vitest';
import { readPdf } from '#server/testing/read-pdf.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { alerts, openScreen, signIn } from '#src/testing/open-screen.tsx';
import {
  at,
  choose,
  dialog,
  dialogCloses,
  downloaded,
  fill,
  follow,
  inDialog,
  part,
  rowsOf,
  says,
  stat,
  tap,
  textsOf,
} from '#src/testing/steps.ts';

test('an assembly signs off and remits once, though the reply is lost; headquarters confirms, sends the return back and changes the shares', async ({
  network,
}) => {
  await signIn('bethel');
  openScreen('/church/returns');
  await follow(undefined, () => part('table', 'Months')().querySelectorAll('tbody tr')[1]);
  await waitFor(() => stat('Due to the district'));
  await tap('Sign off');
  await inDialog('Sign off');
  await screen.findByText(/^Signed off by/u);
  await expectAccessible();
  const returnPath = location.pathname;
  const pdf = await downloaded(() => tap('PDF'));
  expect((await readPdf(pdf.content))[0]).toMatch(
    /Signed off by Mercy Frimpong.*The shares are invented/u,
  );
  await follow(/See what is outstanding/u);
  await tap('Record a remittance');
  await choose('Receiver', 'Living Waters Fellowship');
  await fill('Amount (GHS)', '12,50');
  Object.assign(network, { mode: 'drop_reply', only: '/remittances' });
  await inDialog('Save');
  await expect.poll(() => textsOf('alert', dialog)).toHaveLength(1);
  network.mode = 'pass';
  await inDialog('Save');
  await dialogCloses();
  await expect.poll(() => stat('Unconfirmed')).toBe(12_50);

  await signIn('hq');
  openScreen('/church/returns/remittances?q=bethel');
  await tap('Bethel Assembly');
  await inDialog('Confirm that it arrived');
  await expect
    .poll(() => rowsOf('Remittances'))
    .toEqual([expect.stringContaining('12.50Confirmed')]);
  await follow('Months');
  for (const name of ['Kumasi Area', 'Bantama District', 'Bethel Assembly'])
    await follow(name, part('table', 'By church'));
  await at(returnPath);
  await tap('Send back');
  await fill('Reason', 'A Sunday is missing');
  await inDialog('Send back');
  await says(/Sent back by Samuel Darko.*A Sunday is missing/u);

  openScreen('/church/returns/rules/new');
  const tithe = part('group', 'Tithe');
  await fill(/Assembly/u, '42,5', tithe);
  await tap('Save');
  await expect.poll(alerts).toEqual(['These add up to 102.5%, not 100%.']);
  await expectAccessible();
  await fill(/HQ/u, '22.5', tithe);
  await tap('Save');
  await expect
    .poll(() => textsOf('row').filter((text) => text.startsWith('Tithe')))
    .toEqual(['Tithe42.5%20%15%22.5%', 'Tithe40%20%15%25%']);
});
