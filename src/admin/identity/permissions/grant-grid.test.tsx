import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { openScreen, signIn } from '#src/testing/open-screen.tsx';

test('ticking an action for a role ticks the view that it needs', async () => {
  await signIn('admin');
  const user = openScreen('/admin/permissions/roles/new');
  const checkIn = await screen.findByLabelText(/^Events: Check in/u);
  const view = screen.getByLabelText(/^Events: View/u);
  await user.click(checkIn);
  expect(view.checked).toBe(true);
  await user.click(checkIn);
  expect(view.checked).toBe(false);
});
