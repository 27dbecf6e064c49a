import { expect } from 'vitest';
import { MEMBER_PHONE, ok } from '#server/testing/test-accounts.ts';
import { BY_SAVED_CARD, cardCharges } from '#server/testing/test-member.ts';
import { test } from '#server/testing/test-ussd.ts';

test('a queued gift on a saved card waits for a tap once its giver has entered the same in the menu', async ({
  app,
  ussd,
  office,
}) => {
  const member = office.as('member');
  await member.saveCard();
  const queued = (amount) =>
    app.gift({
      lines: app.lines({ Tithe: amount }),
      method: BY_SAVED_CARD,
      giver_present: false,
      tapped_at: app.ctx.clock.now().toISOString(),
    });
  const [same, other] = [queued(5000), queued(2000)];
  await ussd.confirm([ussd.grace, 1, 50], { msisdn: MEMBER_PHONE.slice(1) });
  await ussd.answer();

  expect((await ok(member.post('give/initialize', same))).status).toBe('awaiting_giver');
  await ok(member.post('give/initialize', other));
  await ussd.later();
  expect(cardCharges(app)).toMatchObject([{ amount: 2000 }]);

  await ok(member.post('give/initialize', { ...same, giver_present: true }));
  expect(cardCharges(app)).toHaveLength(2);
});
