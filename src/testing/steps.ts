// What a person does and sees on a screen. Each step waits until it can be taken.
// A `scope` is a function that gives the part of the screen to look in, which may be drawn anew at any time.
import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import {
  unstable_IdlePriority as IdlePriority,
  unstable_scheduleCallback as scheduleCallback,
} from 'scheduler';
import { expect, vi } from 'vitest';
import { activity } from '#src/lib/activity.ts';
import { textOf } from './open-screen.tsx';

const user = userEvent.setup({ delay: null, pointerEventsCheck: 0 });

const topDialog = () => [...document.querySelectorAll('dialog[open]')].at(-1);
const body = () => document.body;
const matches = (text, wanted) =>
  typeof wanted === 'string' ? text.includes(wanted) : wanted.test(text);

export const dialog = () => topDialog() ?? expect.fail('No dialog is open');
// `getByRole` would work out every name on the screen, for its message, at each look that finds nothing yet.
export const part = (role, name?) => () =>
  screen.queryByRole(role, { name }) ?? expect.fail(`No ${role} is named ${name}`);
export const main = part('main');
export const region = (name) => part('region', name);

/** The texts of all that have a role. */
export const textsOf = (role, scope = body) => within(scope()).queryAllByRole(role).map(textOf);
const rowElements = (table) => [...part('table', table)().querySelectorAll('tbody tr')];
/** The texts of a table's rows. */
export const rowsOf = (table) => rowElements(table).map(textOf);
/** The first row that says all of `texts`. */
export const row =
  (table, ...texts) =>
  () =>
    rowElements(table).find((each) => texts.every((text) => matches(textOf(each), text))) ??
    expect.fail(`No row of ${table} says ${texts.join(' and ')}`);
export const cellsOf = (scope) => [...scope().querySelectorAll('th, td')].map(textOf);
export const minorOf = (text) => Number(text.replaceAll(/[^\d-]/gu, ''));

/** The figure of a dashboard's card, in minor units. */
export function stat(label) {
  const [figure] = screen
    .getAllByText(label)
    .flatMap((each) => each.closest('li')?.querySelector('strong') ?? []);
  return minorOf(textOf(figure));
}

/** A new screen is drawn in slices, and until the last the old one still shows its fields. */
const drawn = () => new Promise((resolve) => scheduleCallback(IdlePriority, () => resolve()));

/** Waits for the code and the answers that the screen has asked for, and until React has drawn them. */
export async function settle() {
  do await vi.dynamicImportSettled().then(drawn);
  while (activity.get() > 0);
}

/** Acts on the first control found that is enabled, and not behind a dialog. */
async function operate(scope, findIn, act) {
  const usable = (each) =>
    !each.matches('[disabled], fieldset[disabled] *, [aria-disabled=true]') &&
    (topDialog() ?? body()).contains(each);
  let control;
  while (!control?.isConnected)
    control = await waitFor(
      () => findIn(within(scope())).find(usable) ?? expect.fail('It is disabled or covered'),
    );
  await act(control);
  await settle();
}

const front = () => topDialog() ?? body();
const named = (role, name) => (queries) => {
  const isIt = (found) => name.test?.(found.replaceAll(/\s/gu, ' ')) ?? found === name;
  const found = queries.queryAllByRole(role, { name: name && isIt });
  return found.length > 0 ? found : expect.fail(`No ${role} is named ${name}`);
};
const labelled = (label) => (queries) =>
  queries.getAllByLabelText(label, { selector: 'input, select, textarea' });
const typeIn = (value) => (field) => {
  field.focus();
  fireEvent.input(field, { target: { value } });
};

export const click = (role, name?, scope = front) => operate(scope, named(role, name), user.click);
export const tap = (name, scope = front) => click('button', name, scope);
export const inDialog = (name) => tap(name, dialog);
export const follow = (name?, scope = front) => click('link', name, scope);
export const fill = (label, text, scope = front) => operate(scope, labelled(label), typeIn(text));
export const search = (text, scope = front) => operate(scope, named('searchbox'), typeIn(text));
export const press = (keys) => user.keyboard(keys).then(settle);

/** Ticks a checkbox or radio button, unless it is ticked. */
export const tick = (role, name?, scope = front) =>
  operate(scope, named(role, name), (box) => box.checked || user.click(box));

export async function choose(label, option) {
  const optionOf = (queries) =>
    labelled(label)(queries).flatMap((each) => named('option', option)(within(each)));
  await operate(front, optionOf, (found) => user.selectOptions(found.closest('select'), found));
}

export const uploadCsv = (name, lines) =>
  operate(
    front,
    () => [...document.querySelectorAll('input[type=file]')],
    (input) => user.upload(input, new File([lines.join('\r\n')], name, { type: 'text/csv' })),
  );

export async function at(path) {
  await expect.poll(() => location.pathname).toBe(path);
  await drawn();
}
export const sees = (name) => screen.findByRole('heading', { name });
export const says = (text, scope = body) => expect.poll(() => textOf(scope())).toMatch(text);
export const lacks = (text, scope = body) => expect.poll(() => textOf(scope())).not.toMatch(text);
export const valueOf = (label, scope = front) => labelled(label)(within(scope()))[0].value;
export const dialogCloses = () => expect.poll(topDialog).toBeUndefined();

/** Takes a step, and gives the file that it saves. */
export async function downloaded(step) {
  const made = vi.spyOn(URL, 'createObjectURL').mockReturnValue('blob:saved');
  const saved = vi.spyOn(HTMLAnchorElement.prototype, 'click').mockReturnValue();
  try {
    await step();
    await expect.poll(() => saved.mock.contexts).toHaveLength(1);
    const content = Buffer.from(await made.mock.lastCall[0].arrayBuffer());
    return { name: saved.mock.contexts[0].download, content };
  } finally {
    made.mockRestore();
    saved.mockRestore();
  }
}

/** Exports the open list, and gives the file's text. */
export async function exportCsv() {
  await tap('Export');
  const { content } = await downloaded(() => inDialog('CSV'));
  await inDialog('Close');
  return content.toString();
}

const mainMenu = () => screen.getAllByRole('navigation', { name: 'Main menu' })[0];
/** A link in the menu may end with a count. */
export const openSection = (name) => follow(new RegExp(`^${name}`, 'u'), mainMenu);

/** Opens the audit trail, and finds a recent row that says all of `texts`. */
export async function expectAudited(...texts) {
  if (location.pathname !== '/admin/audit') await openSection('Audit trail');
  await waitFor(row('Audit trail', ...texts));
}
