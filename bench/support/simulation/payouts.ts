import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { movePayout, payOut, waitingForPayout } from '#sandbox/paystack/payouts.ts';
import type { Payout } from '#sandbox/world.ts';
import { CALM_FROM_MS, serviceAt, SERVICES } from './calendar.ts';
import type { Stage } from './stage.ts';

const FATES = { paid: 8, late: 3, failed: 1, failed_late: 1, returned: 2, short: 1 };
type PayoutFate = keyof typeof FATES;

/** What becomes of a payout at the gateway and the bank. No webhook tells of any of it. */
async function payChurch(stage: Stage, subaccount: string, fate: PayoutFate): Promise<void> {
  const { dice, timeline } = stage;
  const { world } = stage.sandbox;
  const shortBy = fate === 'short' ? dice.between(1, 300) : 0;
  const [payout] = payOut(world, { subaccount, status: 'pending', shortBy });
  if (!payout) return;
  stage.count(`payout ${fate}`);
  if (payout.deductions.length > 0) stage.count('payout with deductions');

  const courses: Record<PayoutFate, Payout['status'][]> = {
    paid: ['success'],
    short: ['success'],
    failed: ['failed'],
    late: ['pending', 'processing', 'success'],
    failed_late: ['pending', 'processing', 'failed'],
    returned: ['success', 'failed'],
  };
  // Most that are returned have been posted by then.
  const soonestMs = fate === 'returned' ? DAY_MS : MINUTE_MS;
  for (const [index, status] of courses[fate].entries()) {
    if (index > 0) await timeline.sleep(dice.between(soonestMs, 2 * DAY_MS));
    movePayout(world, payout, status);
  }
}

/** The gateway pays about this share of the churches that have money waiting, less the refunds that they owe. */
function payChurches(stage: Stage, share: number, fate?: PayoutFate): void {
  const { dice, timeline } = stage;
  const waiting = new Set(waitingForPayout(stage.sandbox.world).map((each) => each.subaccount));
  for (const subaccount of waiting)
    if (subaccount !== null && dice.chance(share))
      timeline.after(0, () => payChurch(stage, subaccount, fate ?? dice.weighted(FATES)));
}

/**
 * Each week the gateway pays some churches just before the service, so that the restore loses what was
 * posted. It pays some during it, before we have heard of all their payments, and most in the days after.
 */
export async function schedulePayouts(stage: Stage): Promise<void> {
  const { dice, timeline } = stage;
  for (let week = 0; week < SERVICES; week += 1) {
    const rounds = [
      [-HOUR_MS / 2, 0.7],
      [dice.between(5, 120) * SECOND_MS, 0.25],
      [DAY_MS, 0.6],
      [3 * DAY_MS, 0.5],
    ] as const;
    for (const [afterMs, share] of rounds) {
      await timeline.sleep(serviceAt(week) + afterMs - timeline.nowMs());
      payChurches(stage, share);
    }
  }
  await timeline.sleep(CALM_FROM_MS + 2 * DAY_MS - timeline.nowMs());
  payChurches(stage, 0.5, 'paid');
}
