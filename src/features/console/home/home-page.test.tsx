import { randomInt } from 'node:crypto';
import { screen } from '@testing-library/react';
import { expect } from 'vitest';
import { giveByApi } from '#server/testing/demo-client.ts';
import { expectAccessible } from '#src/testing/expect-accessible.ts';
import { test } from '#src/testing/fixtures.ts';
import { api, callerOf, openScreen, PHONE, signIn, textOf } from '#src/testing/open-screen.tsx';
import {
  fill,
  inDialog,
  main,
  minorOf,
  region,
  says,
  search,
  tap,
  textsOf,
} from '#src/testing/steps.ts';

test('a member links their own account with their birth date, and sees what was given under their number', async ({
  member,
}) => {
  const member_number = `L${randomInt(1e6)}`;
  const entry = { name: 'Esi Linked', phone: member.phone, member_number, born_on: '1990-03-24' };
  await (
    await callerOf('treasurer')
  )('POST', 'church/roll', entry);
  await giveByApi(api, 'GRACE', 77_700, { giver: { member_number } });
  await signIn(member.email);
  openScreen('/home', PHONE);
  await tap(/See all your giving/u);
  await fill('Member number or birth date', '25-03-1990');
  await inDialog('Confirm');
  await says('That is not the member number or birth date');
  await expectAccessible();
  await fill('Member number or birth date', '24 March 1990');
  await inDialog('Confirm');

  await says('Grace Assembly knows you as Esi Linked.');
  await says('777.00', main);
  await expect
    .poll(() => screen.queryAllByRole('button', { name: /again|See all your giving/u }))
    .toEqual([]);
});

test("the rows of a member's history add up to their month, whatever fee was covered", async () => {
  const giver = { member_number: '101' };
  const { reference } = await giveByApi(api, 'GRACE', 4000, { cover_fee: true, giver });
  await signIn('member');
  openScreen('/home');
  await search(`${reference}-1`);
  const gifts = region('Your gifts');
  await expect
    .poll(() => textsOf('listitem', gifts))
    .toEqual([expect.stringContaining('GH₵ 40.00 of GH₵ 40.80')]);
  expect(minorOf(textOf(gifts().querySelector('h3 span')))).toBe(4000);
});
