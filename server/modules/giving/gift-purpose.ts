import { addMs } from '#common/durations.ts';
import type { LocalContext } from '../../context.ts';
import { recordAudit } from '../audit/record-audit.ts';
import { withdrawMessage } from '../messages/queue-message.ts';
import type { Purpose } from '../payments/purpose.ts';
import type { Payment } from '../payments/tables.ts';
import { completeGift } from './complete-gift.ts';
import { purposeOf } from './gift-messages.ts';
import { updateGift } from './gift-store.ts';
import { refundGift } from './refund-gift.ts';
import { REMIND_AFTER_MS } from './remind-givers.ts';

async function followStatus(tx: LocalContext, payment: Payment): Promise<void> {
  const { id, churchId, status, reason } = payment;
  const resting = status === 'awaiting_giver';
  const waitMs = reason === null ? REMIND_AFTER_MS.absent : REMIND_AFTER_MS.gatewayTrouble;
  const remindAt = resting ? addMs(tx.clock.now(), waitMs) : null;
  const { remindedTo } = await updateGift(tx.db, id, { status, remindAt });
  if (!resting && remindedTo !== null) await withdrawMessage(tx, purposeOf('reminder', id));
  if (reason === 'lapsed') {
    await recordAudit(tx, { action: 'gift.lapsed', subjectId: id, churchId, after: { status } });
  }
}

export const giftPurpose: Purpose = {
  statusChanged: followStatus,
  paid: completeGift,
  refunded: refundGift,
};
