import { expect, field, signIn, test } from './support/accounts.ts';
import { keptForOffline } from './support/church-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { downloaded, openTab, stored } from './support/member-steps.ts';
import { approveTheOneCharge, give, sees, tap } from './support/steps.ts';

const lastYear = new Date().getUTCFullYear() - 1;

async function tickLastDecember(page) {
  await tap(page, 'Earlier year');
  await page.getByRole('checkbox', { name: `December ${lastYear}` }).check();
}

test.use({ serviceWorkers: 'allow' });

test('a tithe is moved to last December, and in January with no network her home thanks her and her card is shared', async ({
  page,
  network,
  member,
  sandbox,
}) => {
  await signIn(page, member.email, { stay: true });
  await openTab(page, 'Give');
  await give(page, '30', member.phone);
  await approveTheOneCharge(page, sandbox, 3000);
  await openTab(page, 'Home');
  await page.getByRole('link', { name: `Tithe card ${lastYear + 1}` }).click();
  await page.getByRole('button', { name: /30\.00/ }).click();
  await tap(page, 'Change the months');
  await page.getByRole('checkbox', { checked: true }).click();
  await tickLastDecember(page);
  await expectAccessible(page);
  await tap(page, 'Save');
  await expect(page.getByRole('button', { name: 'December 30.00' })).toBeVisible();
  await expectAccessible(page);

  await keptForOffline(page, `${lastYear}-12`);
  network.mode = 'cut';
  await page.clock.setSystemTime(`${lastYear + 2}-01-01T09:00:00Z`);
  await page.goto('/home');
  await expect(page.getByText(`Thank you for giving in ${lastYear + 1}`)).toBeVisible();
  await sees(page, `Given in ${lastYear + 1}`);
  await page.getByRole('link', { name: `Tithe card ${lastYear}` }).click();
  const { name, content } = await downloaded(page, () => tap(page, 'Share a picture'));
  expect([name, content.toString('latin1', 1, 4)]).toEqual([`Tithe card ${lastYear}.png`, 'PNG']);
});

test('with no network, a counter gives one envelope its months, and the next has none', async ({
  page,
  network,
}) => {
  await signIn(page, 'counter@example.org');
  await keptForOffline(page, 'pin_key');
  network.mode = 'cut';
  await tap(page, 'New count');
  for (const number of ['101', '102']) {
    await field(page, 'Member number or name').fill(number);
    await field(page, 'Amount (GHS)').fill('60');
    if (number === '101') {
      await page.getByRole('button', { name: /^Tithe for/ }).click();
      await tickLastDecember(page);
    }
    await tap(page, 'Add');
  }
  await expect(page.getByRole('button', { name: /^1\. / })).toContainText(`December ${lastYear}`);
  await expect(page.getByRole('button', { name: /^2\. / })).toBeVisible();
  const [{ sheet }] = JSON.parse(await stored(page, 'outbox'));
  expect(sheet.lines.map((line) => line.tithe_months)).toEqual([[`${lastYear}-12`], undefined]);
});
