import {
  at,
  enterCode,
  expect,
  field,
  follow,
  NEW_PASSWORD,
  typeSignIn,
} from './support/accounts.ts';
import { DESK, inDialog, minorOf, rowsOf, stat } from './support/church-steps.ts';
import { openTab } from './support/member-steps.ts';
import { test } from './support/own-server.ts';
import { closeLastMonth } from './support/returns.ts';
import { acceptInvitation, turnOnMfa } from './support/security-steps.ts';
import { approveTheOneCharge, give, tap } from './support/steps.ts';

// Five people each filling an offline cache would add nothing but time.
test.use({ viewport: DESK });

/** Headquarters, and 200 assemblies in 20 districts of 4 areas. All are invented. */
const TREE = [
  'Name,Level,Code,Area,District,Bank,Account no,Admin name,Admin email',
  'Harvest Fellowship,hq,HQ,,,Test Bank,1234500001,Samuel Darko,hq@example.org',
  ...Array.from({ length: 200 }, (_, index) => {
    const [number, area, district] = [index + 101, Math.floor(index / 50), Math.floor(index / 10)];
    return `Assembly ${number},,A${number},Area ${area + 1},District ${district + 1},Test Bank,1234567${number},Treasurer ${number},t${number}@example.org`;
  }),
].join('\n');

async function accept(page, link, email) {
  await acceptInvitation(page, link);
  await at(page, '/auth/login');
  await typeSignIn(page, email, NEW_PASSWORD);
  await expect(page).not.toHaveURL(/login/);
}

test('the first day: from an empty PostgreSQL to an admin, 200 assemblies, a gift, a count and a return', async ({
  site,
  sandbox,
  read,
  page: admin,
  browser,
  baseURL,
}) => {
  test.slow();
  const now = new Date();
  const lastMonth = new Date(
    Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - 1, 20),
  ).toISOString();
  const newPage = (viewport = DESK) => browser.newPage({ baseURL, viewport });
  async function setUpSecondStep(page, email) {
    await at(page, '/security/mfa');
    await turnOnMfa(page, 'Email', async () => (await read(email)).code, NEW_PASSWORD);
  }
  async function joinAsStaff(email, phone, { movesMoney = true } = {}) {
    const page = await newPage();
    await accept(page, (await read(email)).link, email);
    await page.getByRole('button', { name: /^Add/ }).click();
    await field(page, 'New phone number').fill(phone);
    await field(page, 'Password').fill(NEW_PASSWORD);
    await tap(page, 'Send a code');
    await enterCode(page, (await read(phone)).code);
    await (movesMoney ? setUpSecondStep(page, email) : follow(page, 'Continue'));
    return page;
  }

  const server = await site.start('serve', { APP_SECRET: 's'.repeat(32) });
  expect(server.output()).toContain('offertory create-admin');
  const made = await site.run('create-admin', '--email', 'naa@example.org', '--name', 'Naa Dede');
  await accept(admin, /http\S+/.exec(made)[0], 'naa@example.org');
  await setUpSecondStep(admin, 'naa@example.org');

  await follow(admin, 'Bring in the churches');
  await follow(admin, 'Import churches');
  await admin
    .getByLabel('Choose a file')
    .setInputFiles({ name: 'tree.csv', mimeType: 'text/csv', buffer: Buffer.from(TREE) });
  await expect(stat(admin, 'New')).toHaveText('225');
  await tap(admin, 'Import');
  await follow(admin, 'Approve the churches that are ready');
  // Two of them go live today, which spares the test the same calls 199 times more.
  for (const name of ['Harvest Fellowship', 'Assembly 101']) {
    await admin.goto(`/admin/churches?q=${name}`);
    await expect(rowsOf(admin, 'Churches').first()).toContainText(name);
    await rowsOf(admin, 'Churches').first().getByRole('checkbox').check();
    await tap(admin, 'Approve and invite');
    await inDialog(admin, 'Approve and invite');
    await expect(rowsOf(admin, 'Churches')).toHaveText([/HOLDER.*To confirm/]);
    await rowsOf(admin, 'Churches').getByRole('checkbox').check();
    await tap(admin, 'Confirm accounts');
    await inDialog(admin, 'Confirm accounts');
    await expect(rowsOf(admin, 'Churches')).toHaveText([/HOLDER.*Done/]);
  }

  const giver = await newPage({ width: 360, height: 740 });
  await giver.goto('/give?church=A101');
  await give(giver, '50', '0557003050');
  await approveTheOneCharge(giver, sandbox, 5000);
  await expect.poll(() => sandbox.smsTo('0557003050')).toHaveLength(1);
  await giver.close();

  const hq = await joinAsStaff('hq@example.org', '0240003001');
  await openTab(hq, 'Returns');
  await hq.goto('/church/returns/rules/new');
  await field(hq, 'First month').selectOption(lastMonth.slice(0, 7));
  const shares = hq.getByRole('group', { name: 'All other types' });
  for (const [level, share] of Object.entries({ Assembly: 40, District: 20, Area: 15, HQ: 25 }))
    await shares.getByLabel(level).fill(String(share));
  await tap(hq, 'Save');
  await at(hq, '/church/returns/rules');

  const treasurer = await joinAsStaff('t101@example.org', '0240003101');
  await openTab(treasurer, 'Counts');
  await tap(treasurer, 'New count');
  await field(treasurer, 'Given as').selectOption('Loose cash');
  await field(treasurer, 'Amount (GHS)').fill('200');
  await tap(treasurer, 'Add');
  await tap(treasurer, 'Cash');
  await treasurer.getByLabel(/How many of GH₵\s50\.00/).fill('4');
  await tap(treasurer, 'Sign');
  await field(treasurer, 'Day of the service').fill(lastMonth.slice(0, 10));
  await tap(treasurer, 'Sign the count');
  await expect(treasurer.getByText('To confirm', { exact: true })).toBeVisible();
  const countUrl = treasurer.url();

  await openTab(treasurer, 'Users');
  await tap(treasurer, 'Invite someone');
  await field(treasurer, 'Name').fill('Efua Counter');
  await field(treasurer, 'Email address').fill('efua@example.org');
  await treasurer.getByRole('radio', { name: /^Counter/ }).check();
  await tap(treasurer, 'Send the invitation');
  const counter = await joinAsStaff('efua@example.org', '0240003102', { movesMoney: false });
  await counter.goto(countUrl);
  await tap(counter, 'Confirm the count');
  await inDialog(counter, 'Confirm the count');
  await expect(counter.getByText('It is in the books, and locked.')).toBeVisible();
  await counter.close();

  expect(await closeLastMonth(treasurer)).toEqual({ cashMinor: 200_00, districtMinor: 40_00 });
  await treasurer.close();
  await hq.goto('/church/returns');
  await expect(rowsOf(hq, 'By church').filter({ hasText: 'Area 1' })).toContainText('200.00');
  await hq.close();

  await admin.goto('/admin');
  await tap(admin, 'Check now');
  await expect(admin.getByText('The books agree.')).toBeVisible();
  await expect.poll(() => minorOf(stat(admin, 'Today'))).toBe(50_00);
  const { code, output } = await server.stop();
  expect([code, output.match(/.*"level":"error".*/g)]).toEqual([0, null]);
});
