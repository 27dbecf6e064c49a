import { expect, signIn } from './support/accounts.ts';
import { test } from './support/event-steps.ts';
import { give, openForm, sees, tap } from './support/steps.ts';

test.use({ hasTouch: true });

const button = (page, name) => page.getByRole('button', { name, exact: true });

async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Stops the time of the page's animations, so that a second tap is quick however slow the machine is. */
async function stopTime(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Animation.setPlaybackRate', { playbackRate: 0 });
  return () => devtools.send('Animation.setPlaybackRate', { playbackRate: 1 });
}

/** Counts the clicks that reach buttons, by their words. */
function pressesOn(page) {
  return page.evaluateHandle(() => {
    const pressed = [];
    addEventListener(
      'click',
      ({ target }) => pressed.push(target.closest('button')?.textContent),
      true,
    );
    return () => pressed.filter(Boolean);
  });
}

for (const device of ['touchscreen', 'mouse'])
  test(`a second tap by ${device} does not press the opposite of the first, and a later one or a key does`, async ({
    page,
    asAdmin,
  }) => {
    const press = (at) =>
      device === 'mouse' ? page.mouse.click(...at) : page.touchscreen.tap(...at);
    const { _id } = await asAdmin('POST', 'faqs', {
      texts: { en: { title: 'When?', body: 'At 9.' } },
    });
    await signIn(page, 'admin@example.org', { to: `/admin/content/faqs/${_id}` });
    const at = await middleOf(button(page, 'Publish'));
    const pressed = await pressesOn(page);
    const startTime = await stopTime(page);

    await press(at);
    await expect(button(page, 'Unpublish')).toBeVisible();
    await press(at);
    expect(await pressed.evaluate((read) => read())).toEqual(['Publish']);

    await button(page, 'Unpublish').press('Enter');
    await expect(button(page, 'Publish')).toBeVisible();
    await startTime();
    await tap(page, 'Publish');
    await expect(button(page, 'Unpublish')).toBeVisible();
  });

test('a second tap at the gate presses nothing that took the place of the name', async ({
  page,
  member,
  events,
}) => {
  const event = await events.publish();
  await events.book(member.email, event, ['Afia One', 'Afia Two', 'Afia Three']);
  await signIn(page, 'admin@example.org', { to: `/admin/events/${event._id}/gate` });
  const pressed = await pressesOn(page);
  await stopTime(page);
  await page.getByRole('searchbox').fill('afia');
  const at = await middleOf(page.getByRole('button', { name: /^Afia/ }).first());

  await page.touchscreen.tap(...at);
  await sees(page, 'Welcome');
  const under = await Promise.all(
    ['Next person', 'Wrong person: undo'].map((name) => button(page, name).boundingBox()),
  );
  expect(under.some(({ y, height }) => at[1] >= y && at[1] <= y + height)).toBe(true);
  await page.touchscreen.tap(...at);
  expect(await pressed.evaluate((read) => read())).toHaveLength(1);
});

test("a guest's second tap does not press a dialog's button, while a button that stays takes every tap", async ({
  page,
  network,
  wallet,
}) => {
  await openForm(page);
  Object.assign(network, { mode: 'cut', only: '/api/' });
  await give(page, '20', wallet);
  const opener = button(page, 'I gave another way');
  await opener.click();
  const [x, y] = await middleOf(page.getByRole('dialog').getByRole('button').first());
  await page.keyboard.press('Escape');
  // Wherever the layout has it, the opener is put where the dialog's first button will be.
  await opener.evaluate(
    ({ style }, top) =>
      Object.assign(style, { position: 'fixed', inset: `${top}px 0 auto`, zIndex: 99 }),
    y - 24,
  );
  const pressed = await pressesOn(page);
  await stopTime(page);

  await page.touchscreen.tap(x, y);
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.touchscreen.tap(x, y);
  expect(await pressed.evaluate((read) => read())).toEqual(['I gave another way']);

  await page.keyboard.press('Escape');
  await page.goto('/settings');
  const dark = page.getByText('Dark', { exact: true });
  const at = await middleOf(dark);
  const taps = await dark.evaluateHandle((element) => {
    const all = [];
    element.closest('label, button').addEventListener('pointerdown', () => all.push(1));
    return all;
  });
  await stopTime(page);
  for (let count = 0; count < 3; count += 1) await page.touchscreen.tap(...at);
  expect(await taps.jsonValue()).toHaveLength(3);
});
