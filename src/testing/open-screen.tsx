import { configure, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { inject, onTestFinished } from 'vitest';
import { DEMO_PASSWORD } from '#server/demo/logins.ts';
import { callerAt } from '#server/testing/api-caller.ts';
import { App } from '#src/app/app.tsx';
import { beginSession } from '#src/features/identity/auth/sign-in.ts';
import { hideToast, selectToasts, showError } from '#src/lib/feedback.ts';
import { startI18n } from '#src/lib/i18n.ts';
import { store } from '#src/lib/store.ts';
import { database } from '#src/offline/database.ts';
import { changeSession } from '#src/offline/session.ts';
import { startOutboxSender } from '#src/offline/start-sender.ts';

declare module 'vitest' {
  interface ProvidedContext {
    demoOrigin: string;
  }
}

configure({
  // The time limit only catches a hang.
  asyncUtilTimeout: 60_000,
  // No styles are loaded, so there is no need to ask them what is hidden.
  defaultHidden: true,
  // React's production build has no `act`.
  eventWrapper: flushSync,
  // By default, every look that finds nothing yet prints the whole page.
  getElementError: (message) => new Error(message),
});
window.happyDOM.setURL(inject('demoOrigin'));
// Nothing is laid out here, so nothing is under a finger.
document.elementsFromPoint = () => [];
// happy-dom has only the attribute.
Object.defineProperty(Element.prototype, 'ariaExpanded', {
  get() {
    return this.getAttribute('aria-expanded');
  },
});
await startI18n();
startOutboxSender();

let closeScreen;

/** Makes a guest's call that must succeed, past the app. */
export const api = callerAt(location.origin);

export const DESK = { width: 1440, height: 900 };
export const PHONE = { width: 360, height: 740 };

/** `login` is an address, or one of the demo's logins, such as `admin`. */
export const sessionOf = (login, password = DEMO_PASSWORD) =>
  api('POST', `${login === 'admin' ? 'admin/' : ''}auth/login`, {
    username: login.includes('@') ? login : `${login}@example.org`,
    password,
  });

/** The result makes someone's calls, past the app. */
export const callerOf = async (login) =>
  callerAt(location.origin, (await sessionOf(login)).access_token);

/** Signs the app in. The result makes their calls. */
export async function signIn(login) {
  const session = await sessionOf(login);
  closeScreen?.();
  await beginSession(session);
  onTestFinished(() => changeSession(() => null));
  return callerAt(location.origin, session.access_token);
}

/** Renders the whole app at an address, in place of any that is open. The result types and clicks as a person does. */
export function openScreen(address, viewport = DESK) {
  closeScreen?.();
  window.happyDOM.setViewport(viewport);
  history.replaceState(null, '', address);
  const container = document.body.appendChild(document.createElement('div'));
  container.id = 'root';
  const root = createRoot(container);
  flushSync(() => root.render(<App />));
  closeScreen = () => {
    closeScreen = undefined;
    root.unmount();
    container.remove();
    for (const { id } of selectToasts(store.getState())) store.dispatch(hideToast(id));
    store.dispatch(showError(null));
  };
  onTestFinished(async ({ task }) => {
    if (closeScreen && task.result.state === 'fail')
      console.error(`${location.pathname} showed: ${textOf(container)}`);
    closeScreen?.();
    // The next test finds a device that nobody has used.
    await changeSession(() => null);
    await database.get().outbox.clear();
    localStorage.clear();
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
