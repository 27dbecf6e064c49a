import { screen, waitFor } from '@testing-library/react';
import { expect, onTestFinished, test } from 'vitest';
import { database } from '#src/offline/database.ts';
import { alerts, api, findButton, openScreen, signIn, textOf } from '#src/testing/open-screen.tsx';
import { draftFromGift } from '../give/edit-gift.ts';
import { BLANK_DRAFT, forgetDetails, rememberGift } from '../give/gift-draft.ts';

const FORM = '/give?church=GRACE';
const giveButton = () => screen.getByRole('button', { name: /^Give GH/u });
const givesNow = (text) => waitFor(() => expect(textOf(giveButton())).toContain(text));

async function openOthers() {
  const user = openScreen(FORM);
  await user.click(await screen.findByText('Give for others too'));
  await findButton('By member number');
  return user;
}

test('a member picks her household by name, and the total and its fee cover everyone', async () => {
  await signIn('member');
  const user = await openOthers();
  await user.fill(screen.getByLabelText('Amount'), '70');
  await user.click(await findButton('Selorm Mensah'));
  expect(document.activeElement).toBe(screen.getByLabelText('Amount for Selorm Mensah'));
  await user.keyboard('30');
  await givesNow('GH₵ 100.00 For you and Selorm Mensah');
  await user.click(screen.getByLabelText(/^Cover the fee/u));
  await givesNow('GH₵ 101.99');

  await user.click(screen.getByLabelText(/^Repeat this gift/u));
  await user.click(giveButton());
  await waitFor(() => expect(alerts().join()).toContain('cannot repeat by itself'));
  expect(await database.get().outbox.count()).toBe(0);
});

test('a missing or repeated number and a missing amount are named, and nothing is queued', async () => {
  const user = await openOthers();
  await user.fill(screen.getByLabelText('Amount'), '5');
  await user.fill(screen.getByLabelText('Mobile money number'), '0551234987');
  await user.click(await findButton('By member number'));
  await user.click(giveButton());
  await waitFor(() => expect(alerts().join()).toMatch(/Enter their member number.*above zero/u));
  expect(document.activeElement).toBe(screen.getByLabelText('Their member number'));

  await user.keyboard('a7');
  await user.click(await findButton('By member number'));
  await user.keyboard('A 7');
  await waitFor(() => expect(alerts().join()).toContain('already in your gift'));
  expect(await database.get().outbox.count()).toBe(0);
});

test("last time's people are offered and not filled in, without one who has left or another church's", async () => {
  onTestFinished(() => forgetDetails());
  const member = await signIn('member');
  const [{ church, give_for: housemates }] = (await member('GET', 'member/households')).data;
  const other = (who, amount) => ({
    churchId: church._id,
    memberNumber: '',
    name: '',
    lines: [{ typeId: '', amount }],
    ...who,
  });
  const { _id, name } = housemates[0];
  const others = [
    other({ memberId: _id, name }, '30'),
    other({ memberId: crypto.randomUUID(), name: 'Gone Mensah' }, '7'),
    other({ memberNumber: '102', churchId: crypto.randomUUID() }, '9'),
  ];
  const given = { terms: { lines: [] } };
  rememberGift({ ...BLANK_DRAFT, amount: '70', others }, given);
  rememberGift({ ...BLANK_DRAFT, amount: '1' }, given);

  const user = openScreen(FORM);
  const again = await findButton(`Same as last time You: 70.00 · ${name}: 30.00`);
  expect(screen.queryByRole('button', { name: /^Give GH/u })).toBeNull();
  await user.click(again);
  await givesNow(`GH₵ 100.00 For you and ${name}`);
});

test('a refused gift that was all for others comes back into the form whole', async () => {
  const church = await api('GET', 'church/verify/GRACE');
  const lines = church.offering_types
    .slice(0, 2)
    .map(({ _id }) => ({ offering_type_id: _id, amount_minor: 1500 }));
  const others = [{ member_number: '108', name: 'Selorm', lines }];
  draftFromGift({
    terms: { church_id: church._id, currency: 'GHS', lines: [], others },
    summary: { church },
  });
  openScreen(FORM);
  const amounts = await screen.findAllByLabelText('Amount for Selorm');
  expect(amounts.map(({ value }) => value)).toEqual(['15.00', '15.00']);
  await givesNow('GH₵ 30.00 For Selorm (108)');
});
