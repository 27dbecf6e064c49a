import { fireEvent, screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { addDays, dayIn, formatDay } from '#common/platform/days.ts';
import { api, findButton, openScreen, signIn, textOf } from '#src/testing/open-screen.tsx';

test('an edit that ends where it began changes nothing, and an earlier date is asked about', async () => {
  const member = await signIn('member2');
  const church = await api('GET', 'church/verify/GRACE');
  const start = addDays(dayIn(new Date(), church.time_zone), 3);
  const [dayBefore, weekAfter] = [addDays(start, -1), addDays(start, 7)];
  const { _id } = await member('POST', 'member/recurring-offerings', {
    plan_id: crypto.randomUUID(),
    church_id: church._id,
    currency: 'GHS',
    lines: [{ offering_type_id: church.offering_types[0]._id, amount_minor: 2000 }],
    method: { kind: 'mobile_money', phone: '0557002001' },
    frequency: 'weekly',
    start_day: start,
  });
  const read = () => member('GET', `member/recurring-offerings/${_id}`);
  const user = openScreen(`/recurring-offering/${_id}`);
  const tap = async (name) => user.click(await findButton(name));
  const findEdit = () => screen.findByRole('link', { name: 'Edit' });

  await tap('Skip');
  await screen.findByText(/Skipped/u);
  const before = await read();
  await user.click(await findEdit());
  const often = await screen.findByLabelText('How often');
  await user.selectOptions(often, 'quarterly');
  expect(screen.getByLabelText('Start date').value).toBe(weekAfter);
  await user.selectOptions(often, 'weekly');
  await tap('Save');
  const edit = await findEdit();
  expect(await read()).toEqual(before);

  await user.click(edit);
  fireEvent.change(await screen.findByLabelText('Start date'), { target: { value: dayBefore } });
  await tap('Save');
  expect(textOf(await screen.findByRole('dialog'))).toContain(`instead of ${formatDay(weekAfter)}`);
  await tap('Back');
  expect(await read()).toEqual(before);
  await tap('Save');
  await tap('Bring it forward');
  await waitFor(() => expect(location.pathname).toBe(`/recurring-offering/${_id}`));
  expect((await read()).next_day).toBe(dayBefore);
});
