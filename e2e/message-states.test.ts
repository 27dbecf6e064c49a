import { expect, field, follow, signIn, test } from './support/accounts.ts';
import { DESK, inDialog } from './support/church-steps.ts';
import { openSection } from './support/console-steps.ts';
import { expectAccessible } from './support/expect-accessible.ts';
import { tap } from './support/steps.ts';

test.use({ viewport: DESK });

test('the test of SMS says whether it arrived, and names an unapproved sender id', async ({
  page,
  sandbox,
}) => {
  await signIn(page, 'admin@example.org');
  await openSection(page, 'Settings');
  await follow(page, 'Providers');
  const sms = page.getByRole('region', { name: 'SMS (Arkesel)' });
  await sms.getByRole('textbox').fill('0240005555');
  await tap(sms, 'Send a test');
  await expect(sms).toContainText('The provider reports that the SMS arrived.');
  await sandbox.control({ smsSender: 'pending' });
  await tap(sms, 'Send a test');
  await expect(sms).toContainText('it has not approved the sender id');
  await expectAccessible(page);
});

test('a bulk SMS says that it waits for a balance that cannot be read', async ({
  page,
  sandbox,
}) => {
  await sandbox.control({ smsBalance: 'unreadable' });
  await signIn(page, 'admin@example.org');
  await openSection(page, 'Groups');
  await follow(page, 'Choir');
  await follow(page, 'Write an SMS');
  await field(page, 'Message').fill('Practice is at six');
  await expect(page.getByText('balance cannot be read just now')).toBeVisible();
  await tap(page, 'Review and send');
  await inDialog(page, 'Send now');
  await expect(page.getByText('Sending waits, so that the reserve')).toBeVisible();
  await expectAccessible(page);
  await tap(page, 'Stop sending');
  await inDialog(page, 'Stop sending');
  await expect(page.getByText('Stopped', { exact: true })).toBeVisible();
});
