import type { GiftMethod, GiftState } from '#common/giving/api/giving.ts';
import { clamp, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { act } from '#sandbox/actions.ts';
import { payByCard, TEST_CARDS } from '#sandbox/paystack/checkouts.ts';
import { findTransaction } from '#sandbox/paystack/transactions.ts';
import type { Transaction } from '#sandbox/world.ts';
import { getGiftPayment } from '#server/giving/core/gift-store.ts';
import { startGift } from '#server/giving/give/start-gift.ts';
import { beginPlan } from '#server/giving/recurring/begin-plan.ts';
import { sweepWatched } from '#server/payments/sweepers/sweep-watched.ts';
import type { Caller } from '#server/platform/principal.ts';
import { termsOfIntent, type Intent } from '../intents.ts';
import { sendRequest } from '../simulation/send-request.ts';
import type { Stage } from '../simulation/stage.ts';
import type { Waits } from './waits.ts';

export const WAITS = {
  prompt: 'Wallet: tap until the prompt',
  overflow: 'Wallet, no room: tap until the checkout page',
  page: 'Card: tap until the checkout page',
  savedCard: 'Saved card: tap until charged',
  received: 'Present giver: paid until received',
  declined: 'Present giver: declined until told',
  recurring: 'Recurring: due until charged',
  recurringReceived: 'Recurring: paid until received',
};

/** The app's own: how long a tap counts, and how often an open screen asks. */
const PRESENT_FOR_MS = MINUTE_MS;
const POLL_MS = 2 * SECOND_MS;
const GOOD_CARD = TEST_CARDS[0]?.number ?? '';
/** Of those who are offered the checkout page in place of a prompt. The rest wait for room. */
const TAKES_THE_PAGE = 0.85;
const DECLINES = 0.04;

export interface PresentGiver {
  intent: Intent;
  caller: Caller;
  method: GiftMethod;
}

/** One giver with the app open, who keeps at it until the gift is received. */
export async function giveInPerson(stage: Stage, waits: Waits, giver: PresentGiver): Promise<void> {
  const { ctx, dice, timeline } = stage;
  const { world } = stage.sandbox;
  const { intent, caller } = giver;
  const terms = {
    ...termsOfIntent(intent),
    gift_id: dice.ids.uuid(),
    giver: { email: `giver.${intent.totalMinor}@example.org` },
    giver_present: true,
  };
  let { method } = giver;
  let answeredMs = 0;

  async function tap(attempt: number): Promise<GiftState | undefined> {
    const firstTapMs = timeline.nowMs();
    const takesPage = dice.chance(TAKES_THE_PAGE);
    let tappedMs = firstTapMs;
    for (let tries = 0; ; tries += 1) {
      const state = await sendRequest(stage, 'give', () =>
        startGift(ctx, { ...terms, attempt, method }, caller, beginPlan),
      );
      if (state?.status !== 'awaiting_giver') {
        const overflowed = method.kind === giver.method.kind ? WAITS.page : WAITS.overflow;
        const kind = { mobile_money: WAITS.prompt, saved_card: WAITS.savedCard, card: overflowed }[
          method.kind
        ];
        waits.add(kind, timeline.nowMs() - firstTapMs);
        return state;
      }
      if (tries === 0) stage.count(`no room for ${method.kind}`);
      const retryMs = Math.max(
        (state.retry_after_seconds ?? 0) * SECOND_MS,
        POLL_MS,
        (timeline.nowMs() - tappedMs) / 2,
      );
      if (method.kind === 'mobile_money' && takesPage) {
        await timeline.sleep(dice.between(2, 6) * SECOND_MS);
        method = { kind: 'card' };
        tappedMs = timeline.nowMs();
      } else if (timeline.nowMs() + retryMs - tappedMs <= PRESENT_FOR_MS) {
        await timeline.sleep(retryMs);
      } else {
        stage.count('tapped again');
        await timeline.sleep(dice.between(MINUTE_MS, 3 * MINUTE_MS));
        tappedMs = timeline.nowMs();
      }
    }
  }

  async function pay(charge: Transaction): Promise<void> {
    await timeline.sleep(dice.between(8, 25) * SECOND_MS);
    answeredMs = timeline.nowMs();
    if (charge.checkout) await payByCard(world, charge, GOOD_CARD);
    else await act(world, charge.reference, dice.chance(DECLINES) ? 'decline' : 'approve');
  }

  /** What `give/verify` and its sweeper do, less the reads that only describe the gift. */
  async function poll(reference: string): Promise<boolean> {
    const payment = await getGiftPayment(ctx.db, reference);
    if (payment.status !== 'pending') return false;
    ctx.watches.add(
      { ...payment, _id: payment.id, attempt: payment.attemptNumber },
      timeline.now(),
    );
    await sweepWatched(ctx);
    return true;
  }

  for (let attempt = 1; ; attempt += 1) {
    const state = await tap(attempt);
    const charge = state && findTransaction(world, `${state.reference}-${state.attempt}`);
    if (!state || !charge) return;
    intent.reference = state.reference;
    if (state.status === 'success') return;
    const sinceMs = timeline.nowMs();
    // The app is not open beside the checkout page.
    if (charge.checkout) await pay(charge);
    else if (charge.wallet) timeline.after(0, () => pay(charge));
    do await timeline.sleep(clamp((timeline.nowMs() - sinceMs) / 30, POLL_MS, MINUTE_MS));
    while (await sendRequest(stage, 'verify', () => poll(state.reference)));
    if (charge.paidAt !== null) return;
    waits.add(WAITS.declined, timeline.nowMs() - answeredMs);
  }
}
