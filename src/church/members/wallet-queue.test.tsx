import { randomInt } from 'node:crypto';
import { waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { giveByApi } from '#server/testing/demo-client.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { api, openScreen, signIn } from '#src/testing/open-screen.tsx';
import { follow, inDialog, part, says, tap, tick } from '#src/testing/steps.ts';

const wallet = (index) => () =>
  within(part('list', 'Guests’ wallets')()).getAllByRole('listitem')[index];
const yes = (index, name) => within(wallet(index)()).getByRole('button', { name: `Yes, ${name}` });

test('a treasurer settles guests’ wallets by keyboard, undoes a slip, and answers on a gift', async () => {
  const treasurer = await signIn('treasurer');
  const given = [];
  for (const name of ['On Gift', 'Third Key', 'Second Key', 'First Key']) {
    const phone = `055${randomInt(100, 699)}1111`;
    const member = await treasurer('POST', 'church/roll', { name, phone });
    const gift = await giveByApi(api, 'GRACE', 1200, { method: { kind: 'mobile_money', phone } });
    given.push({ member, gift });
  }
  const credited = () =>
    Promise.all(
      given.map(
        async ({ member }) => (await treasurer('GET', `church/roll/${member._id}/gifts`)).total,
      ),
    );
  const user = openScreen('/church/transactions');
  await follow(/guests may be members/u);
  await expect.poll(() => document.activeElement === yes(0, 'First Key')).toBe(true);
  await expectAccessible();

  await user.keyboard('yny');
  await says('It stays a guest’s.', wallet(1));
  await expect.poll(credited).toEqual([0, 1, 0, 1]);
  await tap('Undo', wallet(1));
  await user.dblClick(await waitFor(() => yes(1, 'Second Key')));
  await says('The gift now counts for Second Key.', wallet(1));
  expect(await credited()).toEqual([0, 1, 1, 1]);

  const giftPage = `/church/transactions/${given[0].gift._id}`;
  openScreen(giftPage);
  await tap('Yes, On Gift');
  await expect.poll(credited).toEqual([1, 1, 1, 1]);
  openScreen(giftPage);
  await follow(/See them on the roll/u);
  await tap(/1111/u);
  await tick('checkbox', /It never was theirs/u);
  await inDialog('Forget this wallet');
  await expect.poll(credited).toEqual([0, 1, 1, 1]);
});
