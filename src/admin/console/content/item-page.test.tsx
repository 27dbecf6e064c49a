import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { api, findButton, openScreen, signIn } from '#src/testing/open-screen.tsx';

const texts = (body) => ({ texts: { en: { title: 'Watch night', body } } });

test('Publish saves what is typed, and an editor’s text is there on coming back', async () => {
  const admin = await signIn('admin');
  const { _id } = await admin('POST', 'admin/blogs', texts('We meet at 7 AM'));
  const user = openScreen('/admin/content');
  const openPost = async () =>
    user.click(await screen.findByRole('link', { name: /Watch night/u }));
  const bodyWith = (text) => screen.findByDisplayValue(text);

  await openPost();
  await user.fill(await bodyWith('We meet at 7 AM'), 'We meet at 9 AM');
  history.back();
  await openPost();
  await bodyWith('We meet at 9 AM');
  await user.click(await findButton('Publish'));
  await findButton('Unpublish');
  expect(JSON.stringify(await api('GET', 'blogs'))).toContain('9 AM');

  await user.fill(await bodyWith('We meet at 9 AM'), 'We meet at 10 AM');
  await screen.findByText(/Members read the saved text/u);
  history.back();
  await waitFor(() => expect(location.pathname).toBe('/admin/content'));
  const { version } = await admin('POST', `admin/blogs/${_id}/unpublish`, {});
  await admin('PUT', `admin/blogs/${_id}`, { ...texts('We meet at noon'), version });
  await openPost();
  await bodyWith('We meet at 10 AM');
  await screen.findByText(/has been changed since/u);
  await user.click(await findButton('Discard it'));
  await bodyWith('We meet at noon');
});
