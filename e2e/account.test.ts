import { readFileSync } from 'node:fs';
import {
  enterCode,
  expect,
  field,
  follow,
  NEW_PASSWORD,
  PASSWORD,
  signIn,
  test,
} from './support/accounts.ts';
import { sees, tap } from './support/steps.ts';

const PICTURE = 'public/icon-512.png';

async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return readFileSync(await download.path());
}

test('a member edits their name, photo, language, phone and password', async ({
  page,
  member,
  read,
  api,
}) => {
  await signIn(page, member.email);
  await follow(page, 'Account');
  await tap(page, 'Edit your profile');
  await page
    .getByLabel('Choose a photo')
    .setInputFiles({ name: 'me.png', mimeType: 'image/png', buffer: Buffer.from('<svg/>') });
  await expect(page.getByRole('alertdialog')).toContainText('not a JPEG, PNG or WebP');
  await page.getByRole('alertdialog').getByRole('button').click();
  await page.getByLabel('Choose a photo').setInputFiles(PICTURE);
  await expect(page.getByRole('dialog').getByRole('img', { name: 'Your photo' })).toHaveJSProperty(
    'naturalWidth',
    256,
  );
  await field(page, 'Your name').fill('Esi Conceição');
  await tap(page, 'Save');
  await expect(page.getByText('Esi Conceição')).toBeVisible();

  const phone = member.phone.replace('055', '054');
  await page.getByRole('button', { name: /^Phone number/ }).click();
  await field(page, 'New phone number').fill(phone);
  await field(page, 'Password').fill(PASSWORD);
  await tap(page, 'Send a code');
  await enterCode(page, (await read(phone)).code);
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await follow(page, 'Change your password');
  await field(page, 'Current password').fill(PASSWORD);
  await field(page, 'New password').fill(NEW_PASSWORD);
  await tap(page, 'Save the password');
  await follow(page, 'Language and appearance');
  await page.getByRole('radio', { name: 'Deutsch' }).click();
  await expect(page.getByRole('link', { name: 'Konto' })).toBeVisible();
  const user = async () =>
    (await api('POST', 'auth/login', { username: phone, password: NEW_PASSWORD })).user;
  await expect.poll(user).toMatchObject({ name: 'Esi Conceição', language: 'de' });
});

test('a ticket with an attachment is answered, and the answer arrives live', async ({
  page,
  browser,
  baseURL,
  member,
}) => {
  await signIn(page, member.email, { to: '/support/new' });
  await field(page, 'Subject').fill(`Help <i>${member.phone}</i>`);
  await field(page, 'Message').fill('My receipt looks wrong.');
  await page.getByLabel('Attach pictures').setInputFiles(PICTURE);
  await expect(page.getByRole('button', { name: 'Remove icon-512.png' })).toBeVisible();
  await tap(page, 'Send');
  await sees(page, `Help <i>${member.phone}</i>`);

  const admin = await browser.newPage({ baseURL });
  await signIn(admin, 'admin@example.org');
  await follow(admin, 'Support');
  await follow(admin, member.phone);
  expect((await downloaded(admin, () => tap(admin, 'icon-512.jpg'))).toString('hex', 0, 3)).toBe(
    'ffd8ff',
  );
  await field(admin, 'Message').fill('It is mended.');
  await tap(admin, 'Send');
  await expect(page.getByText('It is mended.')).toBeVisible();
  await admin.close();

  await follow(page, /Updates 2/);
  await expect(page.getByText(`Support answered: Help <i>${member.phone}</i>`)).toBeVisible();
  await tap(page, 'Mark as read');
  await expect(page.getByRole('link', { name: 'Updates', exact: true })).toBeVisible();
});
