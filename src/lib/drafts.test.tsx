import { screen } from '@testing-library/react';
import { expect } from 'vitest';
import { test } from '#src/testing/fixtures.ts';
import { findButton, openScreen, PHONE, signIn, textOf } from '#src/testing/open-screen.tsx';
import { fill, follow, main, openSection, sees, tap, tick } from '#src/testing/steps.ts';

const hasValue = (label, value) =>
  expect.poll(() => screen.getByLabelText(label).value).toBe(value);

test('onboarding shows the saved draft after a visit to Help, and what was typed but not saved', async () => {
  async function visitHelp() {
    await follow(/Help and support/u);
    await sees('Help and support');
    history.back();
  }
  await signIn('newchurch');
  openScreen('/auth/church-onboarding', PHONE);
  await fill('The church’s name', 'Beacon Assembly');
  await tick('checkbox');
  await tap('Continue');
  await fill('Town', 'Kwaso');
  await fill('Phone number', '024 000 7000');
  await tap('Continue');
  await screen.findByLabelText(/Add documents/u);
  await visitHelp();
  await tap('Back');
  await hasValue('Town', 'Kwaso');
  expect(textOf(main())).not.toContain('This is what you typed earlier');

  await fill('Address', '1 Hill Road');
  await visitHelp();
  await hasValue('Address', '1 Hill Road');
  await tap('Discard it');
  await hasValue('Address', '');
  await hasValue('Town', 'Kwaso');
});

test('an editor waits for a fresh answer, and never starts from its last visit’s', async ({
  network,
}) => {
  const body = () => main().querySelector('textarea');
  await signIn('admin');
  openScreen('/admin/content/faqs');
  await follow(/Can I give with no network\?/u);
  await expect.poll(body).not.toBeNull();
  await openSection('Event centers');
  await screen.findByRole('table');
  Object.assign(network, { mode: 'cut', only: 'admin/faqs/' });
  history.back();
  await findButton('Try again');
  expect(body()).toBeNull();
});
