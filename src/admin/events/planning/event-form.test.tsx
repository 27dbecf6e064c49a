import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { addDays, dayIn } from '#common/platform/days.ts';
import { api, findButton, openScreen, signIn, textOf } from '#src/testing/open-screen.tsx';

const daysAhead = (days) => addDays(dayIn(new Date(), 'Africa/Accra'), days);

test("an event's place follows its center, and publishing warns of closed registration and of no rooms", async () => {
  const admin = await signIn('admin');
  const center = (name, address) => admin('POST', 'admin/event-centers', { name, address });
  await center('Lakeside Lodge', 'Akosombo');
  const { _id } = await admin('POST', 'admin/events', {
    name: 'Harvest Retreat',
    place: 'Aburi',
    start_day: daysAhead(5),
    end_day: daysAhead(6),
    closes_day: daysAhead(-2),
    church_id: (await api('GET', 'church/verify/GRACE'))._id,
    center_id: (await center('Palm Grove', 'Ada'))._id,
  });
  const user = openScreen(`/admin/events/${_id}/edit`);
  const lakeside = await screen.findByRole('option', { name: 'Lakeside Lodge' });
  await user.selectOptions(screen.getByLabelText('Center'), lakeside);
  expect(screen.getByLabelText('Place').value).toBe('Lakeside Lodge, Akosombo');
  await user.click(await findButton('Save'));

  await user.click(await findButton('Publish'));
  await waitFor(() =>
    expect(textOf(screen.getByRole('dialog'))).toMatch(
      /Registration closed on.*No rooms of Lakeside Lodge are chosen/u,
    ),
  );
});
