import { expect, field, follow, signIn, test } from './support/accounts.ts';
import { DESK, inDialog, rowsOf } from './support/church-steps.ts';
import { expectAudited, openSection } from './support/console-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { tap } from './support/steps.ts';

test.use({ viewport: DESK });

const row = (page, table, hasText) => rowsOf(page, table).filter({ hasText });
const tick = (page, name) => page.getByRole('checkbox', { name }).check();
const tab = (page, name) => page.getByRole('main').getByRole('link', { name, exact: true }).click();

test('a role is built from a new resource, given to an invited admin, and explained', async ({
  page,
  person,
  read,
}) => {
  await signIn(page, 'admin@example.org');
  await openSection(page, 'Permissions');
  await tab(page, 'Resources');
  await tap(page, 'Add a resource');
  await field(page, 'Name').fill('Harvest pledges');
  await field(page, 'Code').fill('Harvest');
  await inDialog(page, 'Save');
  await tap(page, 'Add an action: Harvest pledges');
  await field(page, 'Name').fill('Tally');
  await field(page, 'Code').fill('CanTally');
  await inDialog(page, 'Save');
  await expect(row(page, 'Resources', 'Harvest pledges')).toContainText('Tally');
  await expectAccessible(page);

  await tab(page, 'Policies');
  await follow(page, 'Add a policy');
  await field(page, 'Name').fill('Harvest work');
  await tick(page, 'Harvest pledges: Tally');
  await tap(page, 'Save');
  await row(page, 'Policies', 'Harvest work').waitFor();
  await tab(page, 'Roles');
  await follow(page, 'Add a role');
  await field(page, 'Name').fill('Harvest clerk');
  await tick(page, 'Harvest work');
  await tick(page, /^Users: View/);
  await expect(page.getByRole('checkbox', { name: 'Harvest pledges: Tally' })).toBeChecked();
  await expectAccessible(page);
  await tap(page, 'Save');
  await tab(page, 'Schema');
  await expect(
    row(page, 'Schema', 'Harvest pledges').getByRole('cell', { name: 'Tally' }),
  ).toHaveCount(2);
  await expectAccessible(page);

  await openSection(page, 'Admins');
  await tap(page, 'Invite an admin');
  await field(page, 'Name').fill('Efua Clerk');
  await field(page, 'Email address').fill(person.email);
  await tick(page, 'Harvest clerk');
  await inDialog(page, 'Send the invitation');
  expect((await read(person.email)).link).toContain('/auth/invitation');
  await expect(row(page, 'Admins', 'Efua Clerk')).toContainText(/Harvest clerk.*Invited/);
  await expectAccessible(page);
  await follow(page, 'Efua Clerk');
  await follow(page, 'What they can do, and why');
  await tap(page, 'Add a special rule');
  await field(page, 'Resource').selectOption('Users');
  await tick(page, 'View');
  await inDialog(page, 'Save');
  const why = (grant) => row(page, 'What they can do, and why', grant);
  await expect(why('Users: View')).toContainText(/No.*Specially denied.*Role “Harvest clerk”/);
  await expect(why('Tally')).toContainText(/Yes.*by its policy “Harvest work”/);
  await expectAccessible(page);

  await openSection(page, 'Permissions');
  await follow(page, 'Harvest clerk');
  await tap(page, 'Remove');
  await expect(page.getByRole('dialog')).toContainText('the admins who hold it (1)');
  await inDialog(page, 'Back');
  await expectAudited(page, 'Resource added', 'Harvest pledges');
  await expectAudited(page, 'Policy added', 'Harvest work');
  await expectAudited(page, 'Role added', 'Harvest clerk');
  await expectAudited(page, 'Account invited', 'Efua Clerk');
  await expectAudited(page, 'Account rights changed', 'Efua Clerk');
});

test('a user is found, renamed and deactivated, and a key is shown once, documented and revoked', async ({
  page,
  member,
  demo,
}) => {
  await signIn(page, 'admin@example.org');
  await openSection(page, 'Users');
  await page.getByRole('searchbox', { name: 'Name, email or phone' }).fill(member.phone);
  await expect(rowsOf(page, 'Users')).toHaveCount(1);
  await expectAccessible(page);
  await follow(page, 'Esi Test');
  await tap(page, 'Edit the details');
  await field(page, 'Name').fill('Esi Ɔbɛng');
  await inDialog(page, 'Save');
  await expect(page.getByRole('heading', { name: 'Esi Ɔbɛng' })).toBeVisible();
  await tap(page, 'Deactivate');
  await inDialog(page, 'Deactivate');
  await expect(page.getByRole('button', { name: 'Reactivate' })).toBeVisible();
  await expectAccessible(page);

  await openSection(page, 'API keys');
  await tap(page, 'New key');
  await field(page, 'Name').fill('Year-end books');
  await tick(page, 'Settlements');
  await inDialog(page, 'Make the key');
  const token = await page.getByText(/^offertory_key_/).textContent();
  const readWithKey = async () =>
    (
      await fetch(`${demo.origin}/api/v2/admin/settlements`, {
        headers: { authorization: `Bearer ${token}` },
      })
    ).status;
  expect(await readWithKey()).toBe(200);
  await inDialog(page, 'I have kept it');
  await tap(page, 'Revoke: Year-end books');
  await inDialog(page, 'Revoke');
  await expect(row(page, 'API keys', 'Year-end books')).toContainText('Revoked');
  expect(await readWithKey()).toBe(401);
  await expectAccessible(page);

  await tab(page, 'Documentation');
  await page.getByRole('searchbox', { name: 'Search the calls' }).fill('admin settlements summary');
  await page.locator('summary', { hasText: 'admin/settlements/summary' }).click();
  await expect(page.locator('details[open]')).toContainText(/curl.*church_id.*Response/s);
  await expectAccessible(page);
  await expectAudited(page, 'Account deactivated', 'Esi Ɔbɛng');
  await expectAudited(page, 'API key revoked', 'Year-end books');
});
