import { addDays, dayIn } from '#common/platform/days.ts';
import { expect, field, follow, signIn, test } from './support/accounts.ts';
import { DESK, inDialog, rowsOf, stat } from './support/church-steps.ts';
import { expectAudited, openSection } from './support/console-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { downloaded } from './support/member-steps.ts';
import { sees, tap } from './support/steps.ts';

test.use({ viewport: DESK });

const PHONE = { width: 360, height: 740 };
const TODAY = dayIn(new Date(), 'Africa/Accra');
const openTab = (page, name) =>
  page.getByRole('main').getByRole('link', { name, exact: true }).click();

async function fill(within, values) {
  for (const [label, value] of Object.entries(values)) await field(within, label).fill(value);
}

async function save(page) {
  await inDialog(page, 'Save');
  await expect(page.getByRole('dialog')).toBeHidden();
}

async function planEvent(page) {
  await openSection(page, 'Event centers');
  await tap(page, 'Add a center');
  await fill(page, { Name: 'Hilltop Camp', Address: 'Aburi' });
  await save(page);
  await tap(page, 'Add a block');
  await field(page, 'Name').fill('Ruth House');
  await page.getByRole('radio', { name: 'Women' }).check();
  await save(page);
  await tap(page, 'Add rooms to Ruth House');
  await fill(page, {
    'Name of the first room': 'R01',
    'How many rooms': '3',
    Type: 'Dormitory',
    'Beds in a room': '4',
    'Price of a bed (GHS)': '25,50',
  });
  await expect(page.getByText('R01 – R03')).toBeVisible();
  await save(page);
  await expect(rowsOf(page, 'Blocks')).toHaveText([/Ruth House.*Women.*3.*12/]);
  await expectAccessible(page);

  await openSection(page, 'Events');
  await follow(page, 'Add an event');
  await fill(page, {
    Name: 'Hilltop Retreat',
    'First day': TODAY,
    'Last day': addDays(TODAY, -1),
    'Fee (GHS)': '40',
    'Church that is paid': 'bethel',
  });
  await page.getByRole('button', { name: /Bethel Assembly/ }).click();
  await field(page, 'Center').selectOption('Hilltop Camp');
  await page.getByLabel('Choose a picture').setInputFiles('public/icon-512.png');
  await tap(page, 'Save as a draft');
  await expect(page.getByText('The end date is before the start date.')).toBeVisible();
  await expectAccessible(page);
  await field(page, 'Last day').fill(addDays(TODAY, 2));
  await tap(page, 'Save as a draft');

  await openTab(page, 'Rooms');
  await tap(page, 'Choose rooms');
  await page.getByLabel('All rooms of Ruth House').check();
  await tap(page, 'Save (beds: 12)');
  await sees(page, 'Ruth House · Women · 0 / 12');
  await openTab(page, 'Questions');
  await tap(page, 'Add a question');
  await field(page, 'Kind of answer').selectOption('One choice');
  await fill(page, { Question: 'Meal', Options: 'Rice\nBanku' });
  await page.getByLabel('Required').check();
  await save(page);
  await openTab(page, 'Programme');
  await tap(page, 'Add an activity');
  await fill(page, { Title: 'Opening prayers', From: '18:30' });
  await save(page);
  await follow(page, 'Preview');
  await expect(page.getByRole('radio', { name: 'Banku' })).toBeVisible();
  await expectAccessible(page);
  await tap(page, 'Publish');
  await inDialog(page, 'Publish');
  await expect(page.getByRole('button', { name: 'Unpublish' })).toBeVisible();
  await follow(page, 'Hilltop Retreat');
}

/** Makes a picture what the camera sees. */
function holdToCamera(page, picture) {
  return page.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const canvas = Object.assign(document.createElement('canvas'), { width: 640, height: 480 });
    setInterval(() => canvas.getContext('2d').drawImage(image, 200, 120), 100);
    navigator.mediaDevices.getUserMedia = () => Promise.resolve(canvas.captureStream());
  }, picture.toString('base64'));
}

test('from a new center to the gate: an event is planned, booked, paid, shown with no network, and checked in', async ({
  page,
  browser,
  baseURL,
  member,
  sandbox,
}) => {
  await signIn(page, 'admin@example.org');
  await planEvent(page);

  const phone = await (
    await browser.newContext({
      baseURL,
      viewport: PHONE,
      reducedMotion: 'reduce',
      serviceWorkers: 'allow',
    })
  ).newPage();
  await signIn(phone, member.email, { stay: true });
  await phone
    .getByRole('main')
    .getByRole('link', { name: /^Events/ })
    .click();
  await sees(phone, 'Hilltop Retreat');
  await follow(phone, 'Hilltop Retreat');
  await expect(phone.getByText('Dormitory · beds left: 12')).toBeVisible();
  await expectAccessible(phone);
  await follow(phone, 'Register');
  await tap(phone, 'Add another person');
  const [first, second] = [1, 2].map((number) =>
    phone.getByRole('region', { name: `Person ${number}` }),
  );
  await field(second, 'Full name').fill('Afia Ɔsɛe');
  for (const person of [first, second])
    for (const name of ['Female', /^Dormitory/]) await person.getByRole('radio', { name }).check();
  await first.getByRole('radio', { name: 'Rice' }).check();
  await phone.reload();
  await tap(phone, /^Pay .*131\.00/);
  await expect(second.getByText('This needs an answer.')).toBeVisible();
  await expectAccessible(phone);
  await second.getByRole('radio', { name: 'Banku' }).check();

  // The first reply is lost, and the member taps again.
  await phone.route('**/member/bookings', (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await tap(phone, /^Pay /);
  await expect(phone.getByText('error communicating')).toBeVisible();
  await tap(phone, /^Pay /);
  await sees(phone, 'Approve on your phone');
  await sandbox.answer('approve');
  await sees(phone, 'You are booked');
  expect(await sandbox.charges()).toMatchObject([{ status: 'success', amount: 13_100 }]);

  await expect(stat(page, 'Income')).toHaveText(/131\.00/);
  await expect(page.getByRole('region', { name: 'Beds by block' })).toContainText('2 / 12');
  await expectAccessible(page);
  await openTab(page, 'Attendees');
  await tap(page, 'Move Afia Ɔsɛe');
  await field(page.getByRole('dialog'), 'Room').selectOption('R03 · Dormitory · 0 / 4');
  await inDialog(page, 'Move');
  await expect(rowsOf(page, 'Attendees').first()).toContainText('Ruth House · R03');
  await tap(page, 'Afia Ɔsɛe');
  await expect(page.getByRole('dialog')).toContainText('Banku');
  await expectAccessible(page);
  await inDialog(page, 'Close');
  await openTab(page, 'Messages');
  await tap(page, 'Write to attendees');
  await field(page, 'Message').fill('Bring a torch');
  await inDialog(page, 'Send now');
  await expect(phone.getByText('Bring a torch')).toBeVisible();

  await phone.evaluate(() => navigator.serviceWorker.ready);
  await phone.context().setOffline(true);
  await phone.goto('/home');
  await follow(phone, 'Your tickets');
  const ticket = phone.getByRole('article', { name: 'Afia Ɔsɛe' });
  await expect(ticket).toContainText(/Ruth House.*R03/);
  await expect(phone.getByText('Opening prayers')).toBeVisible();
  await expectAccessible(phone);
  expect(
    String((await downloaded(phone, () => tap(phone, 'Add to my calendar'))).content),
  ).toContain('SUMMARY:Hilltop Retreat');
  const code = await ticket.getByRole('img', { name: /^QR code/ }).screenshot();
  await phone.context().close();

  await page.setViewportSize(PHONE);
  await follow(page, 'Gate');
  await holdToCamera(page, code);
  await tap(page, 'Scan tickets');
  const verdict = page.getByRole('main').getByRole('alert');
  await expect(verdict).toHaveText(/Welcome.*Afia Ɔsɛe.*Ruth House · R03/);
  await expectAccessible(page);
  await tap(page, 'Next person');
  await tap(page, 'Stop the camera');
  await page.getByRole('searchbox').fill('afia osee');
  await page.getByRole('button', { name: /^Afia/ }).click();
  await expect(verdict).toContainText('This ticket was used before');
  await tap(page, 'Next person');
  await expect(page.getByText('Checked in: 1 / 2')).toBeVisible();
  await sees(page, 'Used twice: 1');

  await page.setViewportSize(DESK);
  await expectAudited(page, 'Attendee checked in', 'Afia Ɔsɛe');
  await expectAudited(page, 'Event published', 'Hilltop Retreat');
  await expectAudited(page, 'Room added', 'R01');
});
