import { expect, onTestFinished } from 'vitest';
import { changeSetting } from '#src/testing/account-steps.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { openScreen, signIn } from '#src/testing/open-screen.tsx';
import {
  expectAudited,
  fill,
  follow,
  inDialog,
  main,
  part,
  region,
  says,
  tap,
  valueOf,
} from '#src/testing/steps.ts';

test('an admin is told of a wrong fee and of another’s change, and tests the mail', async ({
  sandbox,
}) => {
  const admin = await signIn('admin');
  const setRate = (gateway_basis_points) => changeSetting(admin, 'fees', { gateway_basis_points });
  const [fees, mail] = [region('Fees'), region('Mail')];
  openScreen('/admin/settings');
  await fill(/platform’s share/u, '12', fees);
  await tap('Save', fees);
  await says('from 0 to 10', part('alert'));
  await fill(/platform’s share/u, '0,5', fees);
  await setRate(200);
  onTestFinished(() => setRate(195));
  await tap('Save', fees);
  await inDialog('Yes, save it');
  await says('Someone else changed this', part('alert'));
  await tap('Drop my changes, and show what is saved', fees);
  await expect.poll(() => valueOf(/Paystack’s rate/u, fees)).toBe('2');

  await follow('Security', main);
  await expect.poll(() => valueOf('Idle timeout (minutes)')).toBe('5');
  await expectAccessible();
  await follow('Providers', main);
  await tap('Send a test', mail);
  await says('The provider took the message', mail);
  expect(await sandbox.mail()).toContainEqual(
    expect.objectContaining({ subject: 'A test message' }),
  );
  await expectAccessible();
  await expectAudited('Provider tested', 'Mail');
});
