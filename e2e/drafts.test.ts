import sharp from 'sharp';
import {
  at,
  expect,
  field,
  follow,
  PASSWORD,
  signIn,
  signOut,
  test,
  typeSignIn,
} from './support/accounts.ts';
import { inDialog } from './support/church-steps.ts';
import { sees, tap } from './support/steps.ts';

const KEPT = 'This is what you typed earlier';
const inTab = (page) => page.evaluate(() => JSON.stringify(Object.entries(sessionStorage)));
const message = (page) => field(page, 'Message');

async function askForHelp(page, text) {
  await page.goto('/support/new');
  await field(page, 'Subject').fill('My receipt');
  await message(page).fill(text);
}

/** Holds back the app's shrinking of pictures until the function that it gives is called. */
async function slowPictures(page) {
  await page.evaluate(() => {
    const decode = createImageBitmap.bind(window);
    const released = new Promise((release) => Object.assign(window, { release }));
    window.createImageBitmap = (file) => released.then(() => decode(file));
  });
  return () => page.evaluate('release()');
}

test('a form that opened on the device’s copy takes up the fresh one, and keeps what was typed', async ({
  page,
  api,
}) => {
  await signIn(page, 'bethel@example.org', { to: '/church/settings' });
  await expect(field(page, 'Town')).toBeVisible();
  await page.goto('/auth/privacy');
  const login = { username: 'bethel@example.org', password: PASSWORD };
  const { access_token } = await api('POST', 'auth/login', login);
  const { version } = await api('GET', 'church/profile', undefined, access_token);
  await api('PUT', 'church/profile', { town: 'Moved Town', version }, access_token);

  await page.goto('/church/settings');
  await field(page, 'Address').fill('2 New Road');
  await expect(field(page, 'Town')).toHaveValue('Moved Town');
  await expect(field(page, 'Address')).toHaveValue('2 New Road');
});

test('typed text outlasts a reload, maintenance and an idle sign-out, and is its writer’s alone', async ({
  page,
  member,
  asAdmin,
}) => {
  await page.clock.install();
  await signIn(page, member.email);
  await askForHelp(page, 'A private matter');
  await page.reload();
  await expect(message(page)).toHaveValue('A private matter');
  await expect(page.getByText(KEPT)).toBeVisible();

  await asAdmin('PUT', 'settings/general_settings', { enable_maintenance_mode: true });
  await at(page, '/auth/maintenance-mode');
  await asAdmin('PUT', 'settings/general_settings', { enable_maintenance_mode: false });
  await expect(message(page)).toHaveValue('A private matter');

  await page.clock.fastForward('06:05');
  await at(page, '/auth/login');
  await typeSignIn(page, member.email);
  await expect(message(page)).toHaveValue('A private matter');

  await page.clock.fastForward('06:05');
  await at(page, '/auth/login');
  await typeSignIn(page, 'member2@example.org');
  await sees(page, /^Good (?:morning|afternoon|evening), /);
  expect(await inTab(page)).not.toContain('private');
  await page.goto('/support/new');
  await expect(message(page)).toHaveValue('');

  await message(page).fill('Another private matter');
  await signOut(page);
  expect(await inTab(page)).not.toContain('private');
});

test('a dialog’s text outlasts a reload but not its closing, and a password is never kept', async ({
  page,
}) => {
  await signIn(page, 'grace@example.org', { to: '/church/roll' });
  await tap(page, 'Add a member');
  await field(page, 'Name').fill('Yaa Draft');
  await page.reload();
  await tap(page, 'Add a member');
  await expect(field(page, 'Name')).toHaveValue('Yaa Draft');
  await inDialog(page, 'Back');
  await tap(page, 'Add a member');
  await expect(field(page, 'Name')).toHaveValue('');

  await page.goto('/auth/account');
  await follow(page, /password/i);
  await page.locator('input[type=password]').first().fill('Secret#Word1');
  expect(await inTab(page)).not.toContain('Secret');
});

test('a message that is corrected after a lost reply is added to the same request', async ({
  page,
  member,
  network,
}) => {
  await signIn(page, member.email);
  await askForHelp(page, 'I gave 50');
  Object.assign(network, { mode: 'drop_reply', only: 'support-tickets' });
  await tap(page, 'Send');
  await expect(page.getByRole('alert')).toBeVisible();
  network.mode = 'pass';
  await page.reload();
  await expect(page.getByText('no answer came')).toBeVisible();
  await message(page).fill('I gave 500');
  await tap(page, 'Send');
  await expect(page.getByText('Your message had already arrived')).toBeVisible();
  await expect(message(page)).toHaveValue('I gave 500');
  await tap(page, 'Send');
  await sees(page, 'My receipt');
  await expect(page.getByRole('main').getByRole('listitem')).toHaveText([/gave 50/, /gave 500/]);
  await expect(message(page)).toHaveValue('');

  await message(page).fill('Thank you');
  await tap(page, 'Send');
  await expect(page.getByRole('main').getByRole('listitem')).toHaveCount(3);
  await expect(message(page)).toHaveValue('');
});

test('Send waits for a photo that is being shrunk, and its transparent parts arrive white', async ({
  page,
  member,
}) => {
  const clear = { width: 2400, height: 60, channels: 4 as const, background: '#00000000' };
  const buffer = await sharp({ create: clear }).png().toBuffer();
  await signIn(page, member.email);
  await askForHelp(page, 'See the picture');
  const release = await slowPictures(page);
  await page
    .getByLabel('Attach pictures or PDFs')
    .setInputFiles({ name: 'clear.png', mimeType: 'image/png', buffer });
  await tap(page, 'Send');
  await release();
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: /clear\.jpg/ }).click();
  const { channels } = await sharp(await (await downloading).path()).stats();
  expect(channels.map(({ min }) => min > 250)).toEqual([true, true, true]);
});
