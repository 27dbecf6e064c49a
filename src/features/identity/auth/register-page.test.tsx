import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { alerts, findButton, openScreen, textOf } from '#src/testing/open-screen.tsx';

const each = (...texts) => texts.map((text) => expect.stringContaining(text));
const rulesMet = () =>
  screen
    .getAllByRole('listitem')
    .map(textOf)
    .filter((text) => text.includes('(met)'));

test('the form names each problem, and shows which of the password rules are met', async () => {
  const user = openScreen('/auth/register');
  const password = await screen.findByLabelText('Password');
  await user.fill(password, 'lower1');
  await user.click(await findButton('Create an account'));
  await waitFor(() =>
    expect(alerts()).toEqual(
      each(
        'Fill this in',
        'your assembly',
        'phone number or an email',
        'rules below',
        'your agreement',
      ),
    ),
  );
  expect(rulesMet()).toEqual(each('lowercase', 'digit'));
  await user.type(password, 'A#');
  expect(rulesMet()).toEqual(
    each('at least 8 characters', 'uppercase', 'lowercase', 'special', 'digit'),
  );
});
