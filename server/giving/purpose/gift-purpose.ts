import { addMs } from '#common/platform/durations.ts';
import { remind } from '#server/identity/core/notify.ts';
import { noticePurpose } from '#server/identity/core/send-as-message.ts';
import { withdrawMessage } from '#server/messaging/core/queue-message.ts';
import type { Purpose } from '#server/payments/core/purpose.ts';
import type { Payment } from '#server/payments/core/tables/payments.ts';
import { recordAudit } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { changeSiblings } from '../core/change-gifts.ts';
import { giverOf, giftNotice, messagePurposeOf } from '../core/gift-messages.ts';
import { publishGiftChange, getGiftWithLines, updateGift } from '../core/gift-store.ts';
import type { Gift } from '../core/tables/gifts.ts';
import { REMIND_AFTER_MS } from '../give/remind-givers.ts';
import { completeGift, readsToComplete } from './complete-gift.ts';
import type { PlanHooks } from './plan-hooks.ts';
import { notifyOfPayBack, refundGift } from './refund-gift.ts';
import { restoreGift, summarizeGift } from './restore-gift.ts';

async function followStatus(tx: LocalContext, payment: Payment): Promise<Gift> {
  const { id, churchId, status, reason } = payment;
  const resting = status === 'awaiting_giver';
  const waitMs = reason === null ? REMIND_AFTER_MS.absent : REMIND_AFTER_MS.gatewayTrouble;
  const remindAt = resting ? addMs(tx.clock.now(), waitMs) : null;
  const gift = await updateGift(tx, id, { status, remindAt });
  await changeSiblings(tx, gift, { status });
  // No screen tells one who dialled that it failed. If they declined it, they know.
  const unexpected = status === 'failed' && reason !== 'declined' && reason !== 'amount_mismatch';
  if (unexpected && gift.channel === 'ussd')
    await updateGift(tx, id, { remindAt: addMs(tx.clock.now(), REMIND_AFTER_MS.absent) });
  if (!resting && gift.remindedTo !== null) {
    const { accountId } = gift;
    // A member who dialled is told by SMS, as a guest is.
    await withdrawMessage(tx, messagePurposeOf('reminder', id));
    if (accountId) await withdrawMessage(tx, noticePurpose(accountId, id));
  }
  if (gift.accountId !== null) await publishGiftChange(tx, gift);
  if (reason === 'lapsed') {
    await recordAudit(tx, { action: 'gift.lapsed', subjectId: id, churchId, after: { status } });
  }
  return gift;
}

async function notifyGiverToAct(
  tx: LocalContext,
  { id }: Payment,
  why: 'failed' | 'challenged',
): Promise<void> {
  const whole = await getGiftWithLines(tx.db, id);
  const { accountId, planId } = whole.gift;
  // A recurring offering has more to say of a decline: when it tries again.
  if (accountId === null || (why === 'failed' && planId !== null)) return;
  await remind(
    tx,
    accountId,
    why === 'failed' ? 'gift_failed' : 'card_challenge',
    giftNotice(whole),
  );
}

export function giftPurpose(plans: PlanHooks): Purpose {
  const notifyPlan = async (tx: LocalContext, gift: Gift): Promise<void> => {
    if (gift.planId !== null) await plans.giftChanged(tx, gift);
  };
  return {
    pagesOf: ({ id }) => ({
      church: `/church/transactions/${id}`,
      admin: `/admin/transactions/${id}`,
    }),
    statusChanged: async (tx, payment) => notifyPlan(tx, await followStatus(tx, payment)),
    needsPayer: notifyGiverToAct,
    payer: async ({ db }, { id }) => giverOf((await getGiftWithLines(db, id)).gift),
    readsWhenPaid: readsToComplete,
    paid: (tx, payment, proceeds) => completeGift(tx, payment, proceeds, notifyPlan),
    refunded: refundGift,
    paidBack: notifyOfPayBack,
    summarize: (tx, { id }) => summarizeGift(tx, id, plans),
    restore: (tx, lost, summary) => restoreGift(tx, lost, summary, plans),
    afterRecovery: (ctx, recovery) => plans.afterRecovery(ctx, recovery),
  };
}
