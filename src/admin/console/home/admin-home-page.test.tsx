import { screen, waitFor } from '@testing-library/react';
import { expect } from 'vitest';
import { giveByApi } from '#server/testing/demo-client.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { api, callerOf, openScreen, signIn, textOf } from '#src/testing/open-screen.tsx';
import {
  at,
  choose,
  dialog,
  expectAudited,
  exportCsv,
  follow,
  minorOf,
  openSection,
  part,
  press,
  region,
  row,
  rowsOf,
  says,
  search,
  stat,
  tap,
  textsOf,
} from '#src/testing/steps.ts';

test('the home is live, the search works by keyboard, and the logs and audit trail record the visit', async ({
  sandbox,
}) => {
  await signIn('admin');
  openScreen('/admin');
  await says('Naomi Sarpong', region('Online now'));
  await says('Members', region('Sign-ups'));
  (await screen.findByText(/^Setting up/u)).closest('summary').click();
  await screen.findByRole('link', { name: /Turn on two-step sign-in/u });

  const before = await waitFor(() => stat('Today'));
  const gift = await giveByApi(api, 'BETHEL', 4400);
  await expect.poll(() => stat('Today')).toBe(before + 4400);
  const counter = () => minorOf(textOf(part('link', /^Settlements ?\d+ ?not yet paid out/u)()));
  const due = counter();
  await sandbox.post('payouts', { status: 'pending' });
  await (
    await callerOf('bethel')
  )('POST', 'church/settlements/refresh', {});
  await expect.poll(counter).toBeGreaterThan(due);
  await tap('Check now');
  await says('The books agree.');
  await expectAccessible();

  await press('{Control>}k{/Control}');
  await press('osee');
  await expect.poll(() => textsOf('option', dialog)[0]).toContain('Ɔsɛe');
  await expectAccessible();
  await press(`{Backspace>4/}${gift.reference}`);
  await expect.poll(() => textsOf('option', dialog)[0]).toContain(gift.reference);
  await press('{Enter}');
  await at(`/admin/transactions/${gift._id}`);

  await openSection('Logs');
  await waitFor(row('Pages opened', 'Admin Dashboard'));
  await follow('Sign-ins');
  await says('Signed in', row('Sign-ins', 'Naomi Sarpong'));
  await expectAccessible();
  expect(await exportCsv()).toContain('Signed in,Naomi Sarpong');

  await expectAudited('Ledger check started', 'Naomi Sarpong');
  await expectAudited('Log exported');
  await search(gift.reference);
  await choose('Who', 'The system');
  await expect.poll(() => rowsOf('Audit trail')).toHaveLength(1);
  await tap('Gift received');
  await says('Received', part('table', 'Changes'));
  await expectAccessible();
});
