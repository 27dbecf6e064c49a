import { screen } from '@testing-library/react';
import { expect } from 'vitest';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { openScreen, PHONE, signIn } from '#src/testing/open-screen.tsx';
import { inDialog, says, search, sees, tap } from '#src/testing/steps.ts';

test('a wrong check-in is undone on its attendee, after the next person too', async ({
  member,
  events,
}) => {
  const event = await events.publish();
  await events.book(member.email, event, ['Afia Mensah', 'Afia Owusu']);
  await signIn('admin');
  openScreen(`/admin/events/${event._id}/gate`, PHONE);
  for (const name of ['Afia Mensah', 'Afia Owusu']) {
    await search(name);
    await tap(new RegExp(`^${name}`, 'u'));
    await tap('Next person');
  }
  await sees('Just checked in');
  await expectAccessible();
  await tap('Undo check-in: Afia Mensah');
  await inDialog('Undo check-in');
  await says('Checked in: 1 / 2');

  await search('afia');
  await expect.poll(() => screen.getAllByRole('button', { name: /^Afia/u })).toHaveLength(2);
  await tap('Undo check-in: Afia Owusu');
  await inDialog('Undo check-in');
  await says('Checked in: 0 / 2');
});
