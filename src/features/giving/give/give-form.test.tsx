import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { database } from '#src/offline/database.ts';
import { alerts, openScreen } from '#src/testing/open-screen.tsx';

const giveButton = () => screen.getByRole('button', { name: /^Give(?: GH|\s*$)/u });

async function openForm() {
  const user = openScreen('/give?church=GRACE');
  return { user, amount: await screen.findByLabelText('Amount') };
}

test.for([
  ['0', 'above zero'],
  ['-5', 'cannot be negative'],
  ['0.05', 'smallest gift is GH₵ 0.10'],
  ['12.3456', 'too many decimals'],
  ['5000000', 'largest gift is GH₵ 100,000.00'],
  ['ten', 'Use digits'],
])('the amount %s is refused with its reason, and nothing is queued', async ([typed, reason]) => {
  const { user, amount } = await openForm();
  await user.fill(screen.getByLabelText('Mobile money number'), '0551234987');
  await user.fill(amount, typed);
  await user.click(giveButton());
  await waitFor(() => expect(alerts().join()).toContain(reason));
  expect(document.activeElement).toBe(amount);
  expect(await database.get().outbox.count()).toBe(0);
});

test('1.500 is asked about, and the answer becomes the amount', async () => {
  const { user, amount } = await openForm();
  await user.fill(amount, '1.500');
  await user.click(giveButton());
  await waitFor(() => expect(alerts().join()).toContain('Which amount do you mean?'));
  await user.click(screen.getByRole('button', { name: /1,500\.00/u }));
  expect(amount.value).toBe('1,500.00');
});

test.for([
  ['+49 151 23456789', 'From abroad, pay by card'],
  ['023 123 4567', 'Choose this number’s network'],
])('the wallet %s is refused with its reason, and nothing is queued', async ([typed, reason]) => {
  const { user, amount } = await openForm();
  await user.fill(amount, '5');
  await user.fill(screen.getByLabelText('Mobile money number'), typed);
  await user.click(giveButton());
  await waitFor(() => expect(alerts().join()).toContain(reason));
  expect(await database.get().outbox.count()).toBe(0);
});
