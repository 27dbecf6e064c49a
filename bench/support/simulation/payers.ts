import type { PaymentState } from '#common/payments/api/payments.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { act } from '#sandbox/actions.ts';
import { payByCard, TEST_CARDS } from '#sandbox/paystack/checkouts.ts';
import { openDispute, resolveDispute } from '#sandbox/paystack/disputes.ts';
import { refundedOf, refundPayment } from '#sandbox/paystack/refunds.ts';
import { findTransaction } from '#sandbox/paystack/transactions.ts';
import type { Transaction } from '#sandbox/world.ts';
import type { Stage } from './stage.ts';

// What people do at the gateway: on their handsets, on its checkout page, and in their bank.

const [GOOD_CARD = '', , DECLINED_CARD = ''] = TEST_CARDS.map(({ number }) => number);
const LATEST_APPROVAL_MS = 20 * MINUTE_MS;

type Shown = Pick<PaymentState, 'reference' | 'attempt'>;

export function chargeOf(
  { sandbox }: Stage,
  { reference, attempt }: Shown,
): Transaction | undefined {
  return findTransaction(sandbox.world, `${reference}-${attempt}`);
}

/** The code that the network sent, which is now and then mistyped. */
export function codeFor(stage: Stage, payment: Shown): string {
  return (stage.dice.chance(0.9) && chargeOf(stage, payment)?.wallet?.code) || '000000';
}

/** A payer answers whatever prompt reaches the handset, with no thought for any other. */
export async function answerPrompt(stage: Stage, { reference }: Transaction): Promise<void> {
  const { dice, timeline } = stage;
  const { world } = stage.sandbox;
  do await timeline.sleep(dice.between(3, 25) * SECOND_MS);
  while (findTransaction(world, reference)?.wallet?.step === 'code');
  if (findTransaction(world, reference)?.status !== 'ongoing') return;

  const choice = dice.weighted({
    approve: 82,
    decline: 7,
    ignore: 4,
    approve_late: 6,
    pay_less: 1,
  });
  stage.count(`payer ${choice}`);
  if (choice === 'approve_late')
    await timeline.sleep(dice.between(3 * MINUTE_MS, LATEST_APPROVAL_MS));
  if (choice === 'decline') await act(world, reference, 'decline');
  else if (choice !== 'ignore')
    await act(world, reference, 'approve', choice === 'pay_less' ? { amount: 400 } : {});
}

export async function payOnPage(stage: Stage, page: Transaction): Promise<void> {
  const { dice, timeline } = stage;
  const choice = dice.weighted({ pay: 75, second_card: 6, declined: 6, leave: 6, pay_late: 7 });
  stage.count(`payer ${choice}`);
  const cards = {
    pay: [GOOD_CARD],
    second_card: [DECLINED_CARD, GOOD_CARD],
    declined: [DECLINED_CARD],
    leave: [],
    pay_late: [GOOD_CARD],
  }[choice];
  for (const card of cards) {
    await timeline.sleep(
      dice.between(10 * SECOND_MS, choice === 'pay_late' ? 2 * HOUR_MS : 40 * SECOND_MS),
    );
    await payByCard(stage.sandbox.world, page, card);
  }
}

export async function payOnPageLate(
  stage: Stage,
  page: Transaction,
  leastMs: number,
): Promise<void> {
  await stage.timeline.sleep(stage.dice.between(leastMs, 3 * leastMs));
  await payByCard(stage.sandbox.world, page, GOOD_CARD);
}

/** Someone refunds it in the gateway's dashboard, or its payer disputes it. */
export async function takeBack(stage: Stage, transaction: Transaction): Promise<void> {
  const { dice, timeline } = stage;
  const { world } = stage.sandbox;
  const leftMinor = (): number => transaction.amount - refundedOf(world, transaction);
  await timeline.sleep(dice.between(MINUTE_MS, HOUR_MS));
  if (transaction.paidAt === null || leftMinor() === 0) return;
  const amount = dice.pick([leftMinor(), dice.between(1, leftMinor())]);
  if (dice.chance(0.5)) {
    stage.count('dashboard refund');
    await refundPayment(world, transaction, amount);
    return;
  }
  stage.count('dispute');
  await openDispute(world, transaction, amount);
  const dispute = world.disputes.findLast((each) => each.transactionId === transaction.id);
  await timeline.sleep(dice.between(MINUTE_MS, DAY_MS));
  const lost = dice.chance(0.6) && leftMinor() >= amount;
  if (dispute) await resolveDispute(world, dispute, lost ? 'lose' : 'win');
}
