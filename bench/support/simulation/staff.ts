import { and, eq } from 'drizzle-orm';
import type { GiftState } from '#common/giving/api/giving.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { flagOf, openFlags } from '#server/payments/core/owed-back.ts';
import { findPayment } from '#server/payments/core/payment-store.ts';
import { refunds } from '#server/payments/core/tables/payments.ts';
import { releaseRefund } from '#server/payments/refunds/release-refund.ts';
import { requestRefund } from '#server/payments/refunds/request-refund.ts';
import { payBack } from '#server/payments/refunds/resolve-flag.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { sendRequest } from './send-request.ts';
import type { Stage } from './stage.ts';

/** Staff who refund gifts and pay back what is owed. */
export interface Staff {
  refund(gift: GiftState): Promise<void>;
  payBackFlags(): Promise<void>;
  /** Gives up the refunds that got no answer and are not listed. */
  releaseDoubtful(): Promise<void>;
  /** A refund that had not reached the gateway is gone with a restore. */
  forgetUnsent(): void;
  /** What the gateway has refunded, beside what was asked of it. */
  judge(): Promise<string[]>;
}

export function hireStaff(stage: Stage, admin: SignedInCaller): Staff {
  const { ctx, dice, timeline } = stage;
  const { world } = stage.sandbox;
  const accepted = new Map<string, number>();

  return {
    async refund({ _id: giftId, reference, total_minor: totalMinor }) {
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
      const done = await sendRequest(stage, 'refund', async () => {
        // Staff cannot open a gift that has yet to come back.
        if (!(await findPayment(ctx.db, reference))) throw new ApiError('unavailable');
        await requestRefund(ctx, giftId, request, admin);
        return true;
      });
      if (done) accepted.set(request.refund_id, amountMinor);
    },

    async payBackFlags() {
      const flags = await sendRequest(stage, 'list flags', () => openFlags(ctx.db));
      for (const { reference } of (flags ?? []).filter(() => dice.chance(0.7))) {
        stage.count('pay back');
        await sendRequest(stage, 'pay back', async () =>
          payBack(ctx, await flagOf(ctx.db, reference), admin),
        );
      }
    },

    async releaseDoubtful() {
      const doubtful = await sendRequest(stage, 'list refunds', () =>
        ctx.db
          .select()
          .from(refunds)
          .where(and(eq(refunds.status, 'needs_attention'), eq(refunds.failure, 'unanswered'))),
      );
      for (const refund of doubtful ?? []) {
        stage.count('release a refund');
        await sendRequest(stage, 'release a refund', () => releaseRefund(ctx, refund, admin));
      }
    },

    forgetUnsent() {
      const made = new Set(world.refunds.map(({ merchantNote }) => merchantNote));
      for (const id of accepted.keys()) if (!made.has(id)) accepted.delete(id);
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
