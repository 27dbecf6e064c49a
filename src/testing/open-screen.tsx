import { cleanup, configure, render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { inject, onTestFinished } from 'vitest';
import { DEMO_PASSWORD } from '#server/demo/logins.ts';
import { callerAt } from '#server/testing/api-caller.ts';
import { App } from '#src/app/app.tsx';
import { beginSession } from '#src/features/identity/auth/sign-in.ts';
import { startI18n } from '#src/lib/i18n.ts';
import { changeSession } from '#src/offline/session.ts';
import { startOutboxSender } from '#src/offline/start-sender.ts';

declare module 'vitest' {
  interface ProvidedContext {
    demoOrigin: string;
  }
}

// The time limit only catches a hang.
configure({ asyncUtilTimeout: 60_000 });
window.happyDOM.setURL(inject('demoOrigin'));
// Nothing is laid out here, so nothing is under a finger.
document.elementsFromPoint = () => [];
await startI18n();
startOutboxSender();

/** Makes a guest's call that must succeed, past the app. */
export const api = callerAt(location.origin);

/** Signs the app in as one of the demo's logins, such as `admin`. The result makes their calls. */
export async function signIn(login) {
  const session = await api('POST', `${login === 'admin' ? 'admin/' : ''}auth/login`, {
    username: `${login}@example.org`,
    password: DEMO_PASSWORD,
  });
  await beginSession(session);
  onTestFinished(() => changeSession(() => null));
  return callerAt(location.origin, session.access_token);
}

/** Renders the whole app at an address. The result types and clicks as a person does. */
export function openScreen(address) {
  history.replaceState(null, '', address);
  render(<App />);
  onTestFinished(() => {
    cleanup();
    sessionStorage.clear();
  });
  const user = userEvent.setup({ delay: null, pointerEventsCheck: 0 });
  return {
    ...user,
    async fill(field, text) {
      await user.clear(field);
      await user.paste(text);
    },
  };
}

/** An element's text, with plain spaces in place of those that keep words together. */
export const textOf = (element) => element.textContent.replaceAll(/\s/gu, ' ');
export const alerts = () => screen.queryAllByRole('alert').map(textOf);
export const findButton = (name) => screen.findByRole('button', { name });
