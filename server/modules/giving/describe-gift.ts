import type { GiftDetails, GiftState } from '#common/api/giving.ts';
import { MINUTE_MS } from '#common/durations.ts';
import { maskEmail, maskPhone } from '#common/masks.ts';
import type { LocalContext } from '../../context.ts';
import type { Church } from '../churches/tables.ts';
import { describePayment, withoutPayer } from '../payments/describe-payment.ts';
import { contactOf } from './gift-messages.ts';
import { getWholeGift } from './gift-store.ts';
import type { BarredGift, Gift } from './tables.ts';

/** Staff who may not see givers have every reference, so a paid gift soon stops hinting at its payer. */
const PAYER_SHOWN_MS = 15 * MINUTE_MS;

function maskedRecipient(ctx: LocalContext, gift: Gift): string | undefined {
  const contact = contactOf(ctx, gift);
  if (!contact) return undefined;
  return contact.channel === 'mail' ? maskEmail(contact.recipient) : maskPhone(contact.recipient);
}

export function showChurch({ id, name, code, timeZone }: Church): GiftDetails['church'] {
  return { _id: id, name, code, time_zone: timeZone };
}

/** All that anyone holding a gift's reference may see. It names nobody, and holds no note. */
export async function describeGift(
  ctx: LocalContext,
  id: string,
  viewerId?: string,
): Promise<GiftState> {
  // The payment is read first: if it shows as paid, the gift read after it has its day and time.
  const { state, method, refundedMinor } = await describePayment(ctx, id, viewerId);
  const { gift, church, lines } = await getWholeGift(ctx.db, id);
  const showsPayer =
    gift.receivedAt === null ||
    gift.accountId === viewerId ||
    ctx.clock.now().getTime() - gift.receivedAt.getTime() < PAYER_SHOWN_MS;
  return {
    ...state,
    gift: {
      church: showChurch(church),
      recurring_id: gift.planId ?? undefined,
      lines: lines.map(({ offeringTypeId, names, amountMinor }) => ({
        offering_type_id: offeringTypeId,
        names,
        amount_minor: amountMinor,
      })),
      covered_fee_minor: gift.coveredFeeMinor,
      refunded_minor: refundedMinor,
      method: showsPayer ? method : withoutPayer(method),
      gift_day: gift.giftDay,
      received_at: gift.receivedAt?.toISOString(),
      receipt_to: showsPayer ? maskedRecipient(ctx, gift) : undefined,
    },
  };
}

/** A gift that never arrived has no amount. Its currency is given as GHS, to keep the shape. */
export function describeBarred({ id, reference }: BarredGift): GiftState {
  return {
    _id: id,
    reference,
    status: 'cancelled',
    reason: 'cancelled_by_giver',
    total_minor: 0,
    currency: 'GHS',
    attempt: 0,
    next_step: null,
  };
}
