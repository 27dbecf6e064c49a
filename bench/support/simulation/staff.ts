import type { GiftState } from '#common/api/giving.ts';
import { DAY_MS, HOUR_MS, SECOND_MS } from '#common/durations.ts';
import { groupBy } from '#common/group-by.ts';
import { moveRefund } from '#sandbox/paystack/refunds.ts';
import { callerFor } from '#server/demo/act-as.ts';
import { flagOf, openFlags } from '#server/modules/payments/owed-back.ts';
import { requestRefund } from '#server/modules/payments/request-refund.ts';
import { payBack } from '#server/modules/payments/resolve-flag.ts';
import { refunds } from '#server/modules/payments/tables.ts';
import { sendRequest } from './send-request.ts';
import type { Stage } from './stage.ts';

/** Staff who refund gifts and pay back what is owed. */
export interface Staff {
  refund(gift: GiftState): Promise<void>;
  payBackFlags(): Promise<void>;
  /** What the gateway has refunded, beside what was asked of it. */
  judge(): Promise<string[]>;
}

export async function hireStaff(stage: Stage): Promise<Staff> {
  const { ctx, dice, timeline } = stage;
  const { world } = stage.sandbox;
  const admin = await callerFor(stage.backstage, 'admin');
  const accepted = new Map<string, number>();

  /** The gateway takes its time over some refunds, and fails a few. */
  async function finishRefunds(): Promise<void> {
    for (const refund of world.refunds.filter(({ status }) => status === 'pending'))
      await moveRefund(world, refund, dice.chance(0.85) ? 'processed' : 'failed');
  }

  function expectRefund(): void {
    world.controls.refunds = dice.weighted({ processed: 6, pending: 3, failed: 1 });
    for (const ms of [dice.between(0, HOUR_MS), 2 * DAY_MS]) timeline.after(ms, finishRefunds);
  }

  return {
    async refund({ _id: giftId, total_minor: totalMinor }) {
      await timeline.sleep(dice.between(0, 30 * SECOND_MS));
      const amountMinor = dice.pick([
        totalMinor,
        dice.between(1, totalMinor),
        dice.between(1, 200),
      ]);
      const request = {
        refund_id: dice.ids.uuid(),
        amount_minor: amountMinor,
        reason: 'A mistake',
      };
      stage.count('staff refund');
      expectRefund();
      const done = await sendRequest(stage, 'refund', () =>
        requestRefund(ctx, giftId, request, admin).then(() => true),
      );
      if (done) accepted.set(request.refund_id, amountMinor);
    },

    async payBackFlags() {
      const flags = await sendRequest(stage, 'list flags', () => openFlags(ctx.db));
      for (const { reference } of (flags ?? []).filter(() => dice.chance(0.7))) {
        stage.count('pay back');
        expectRefund();
        await sendRequest(stage, 'pay back', async () =>
          payBack(ctx, await flagOf(ctx.db, reference), admin),
        );
      }
    },

    async judge() {
      const made = groupBy(world.refunds, (each) => each.merchantNote);
      const rows = await stage.backstage.db.select().from(refunds);
      const shownFailed = new Set(
        rows.filter(({ status }) => status === 'failed').map(({ id }) => id),
      );
      const twice = [...made].filter(([note, copies]) => note !== undefined && copies.length > 1);
      const unmade = [...accepted].filter(
        ([id, amountMinor]) => made.get(id)?.[0]?.amount !== amountMinor && !shownFailed.has(id),
      );
      return [
        ...twice.map(([id]) => `Refunded once: the gateway has refund ${id} twice`),
        ...unmade.map(
          ([id]) => `Refunded once: refund ${id} was accepted, and was neither made nor failed`,
        ),
      ];
    },
  };
}
