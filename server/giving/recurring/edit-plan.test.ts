import { expect } from 'vitest';
import { ok } from '#server/testing/test-accounts.ts';
import { BY_WALLET, test } from '#server/testing/test-member.ts';

async function monthlyWithSkip(member) {
  const plan = await member.plan({ method: BY_WALLET, frequency: 'monthly' });
  return ok(member.ask(plan, 'skip', { day: '2027-01-10' }));
}

test('an edit that ends where it began changes nothing', async ({ app, member }) => {
  const plan = await monthlyWithSkip(member);
  const { frequency, start_day, time } = plan;
  const same = { frequency, start_day, time, lines: app.lines({ Tithe: 5000 }), method: BY_WALLET };

  expect(await ok(member.edit(plan, same))).toEqual(plan);
});

test.for(['weekly', 'yearly'])(
  'a change to %s counts from the next charge, and never from a skipped date',
  async (frequency, { member }) => {
    const plan = await monthlyWithSkip(member);

    expect(await ok(member.edit(plan, { frequency }))).toMatchObject({ next_day: '2027-02-10' });
  },
);

test('an offering that was paused before its card was removed says that the card is gone', async ({
  member,
}) => {
  const card = await member.saveCard();
  const plan = await member.plan();
  expect((await ok(member.ask(plan, 'pause'))).problem).toBeUndefined();

  await ok(member.send('DELETE', `member/payment-methods/${card._id}`));

  expect(await member.read(plan)).toMatchObject({ status: 'paused', problem: 'card_removed' });
});
