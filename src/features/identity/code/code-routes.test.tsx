import { randomInt, randomUUID } from 'node:crypto';
import { screen, waitFor } from '@testing-library/react';
import { expect, onTestFinished, test } from 'vitest';
import { callerAt } from '#server/testing/api-caller.ts';
import { session } from '#src/offline/current-session.ts';
import { changeSession } from '#src/offline/session.ts';
import { alerts, api, findButton, openScreen } from '#src/testing/open-screen.tsx';

const newNumber = () => `05571${randomInt(10_000, 100_000)}`;

/** Waits for the nth code that reaches a number. */
function codeFor(phone, nth) {
  return waitFor(async () => {
    const { sms } = await (await fetch(`${location.origin}/sandbox/api/state`)).json();
    const own = sms.filter(({ recipient }) => recipient.endsWith(phone.slice(1)));
    return own[nth].message.slice(0, 6);
  });
}

async function askForCode(phone) {
  onTestFinished(() => changeSession(() => null));
  const user = openScreen('/auth/login');
  await user.fill(await screen.findByLabelText('Your mobile number'), phone);
  await user.click(await findButton('Send me a code'));
  return user;
}

async function answer(user, label, typed, action) {
  await user.fill(await screen.findByLabelText(label), typed);
  await user.click(await findButton(action));
}

test('a wrong number and a wrong code are named, and a new account gives its name and church before Home', async () => {
  const phone = newNumber();
  const user = await askForCode('024 12');
  await waitFor(() => expect(alerts()).toEqual([expect.stringContaining('Enter a mobile number')]));
  await answer(user, 'Your mobile number', phone, 'Send me a code');
  await answer(user, 'Code', '1', 'Continue');
  await waitFor(() => expect(alerts()).toEqual([expect.stringContaining('code is wrong')]));
  await answer(user, 'Code', await codeFor(phone, 0), 'Continue');

  await user.fill(await screen.findByLabelText('Your name'), 'Yaa Dede');
  await user.fill(screen.getByLabelText('Your assembly'), 'GRACE');
  await user.click(await findButton(/Grace Assembly/));
  await user.click(await findButton('Continue'));
  await waitFor(() => expect(location.pathname).toBe('/home'));
  expect(session.get()).toMatchObject({
    user: { name: 'Yaa Dede', church: { code: 'GRACE' } },
    session: { keep_signed_in: true },
  });
});

test("a number's new owner is shown nothing of its account, and starts their own", async () => {
  const phone = newNumber();
  const { token } = await api('POST', 'auth/code/request', { phone });
  const before = {
    code: await codeFor(phone, 0),
    name: 'Former Owner',
    device_secret: randomUUID(),
  };
  const former = await callerAt(location.origin, token)('POST', 'auth/code/confirm', before);

  const user = await askForCode(phone);
  await answer(user, 'Code', await codeFor(phone, 1), 'Continue');
  await screen.findByText(/this phone is new to it/);
  expect([session.get(), screen.queryByText(/Former/)]).toEqual([null, null]);
  await user.click(await findButton('This number is new to me'));
  await answer(user, 'Your name', 'Yaw Darko', 'Start a new account');
  await user.fill(await screen.findByLabelText('Your assembly'), 'GRACE');
  await user.click(await findButton(/Grace Assembly/));
  await user.click(await findButton('Continue'));
  await waitFor(() => expect(location.pathname).toBe('/home'));
  expect(session.get().user.name).toBe('Yaw Darko');
  expect(session.get().user._id).not.toBe(former.user._id);
});
