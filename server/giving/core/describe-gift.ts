import type { GiftState, ShownOther } from '#common/giving/api/giving.ts';
import { maskEmail, maskPhone } from '#common/platform/masks.ts';
import { sum, sumLines } from '#common/platform/money/split.ts';
import { describePayment, withoutPayer } from '#server/payments/core/describe-payment.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { linkSecretOf } from '#server/platform/gift-links.ts';
import { contactOf } from './gift-messages.ts';
import { getGiftWithLines } from './gift-store.ts';
import { withOthers } from './gift-views.ts';
import { showGift, showOthers } from './show-gift.ts';
import type { BarredGift, Gift } from './tables/gifts.ts';

function maskedRecipient(ctx: LocalContext, gift: Gift): string | undefined {
  const contact = contactOf(ctx, gift);
  if (!contact) return undefined;
  return contact.channel === 'mail' ? maskEmail(contact.recipient) : maskPhone(contact.recipient);
}

/** A gift as its giver sees it. Its link can be passed on, so it does not name them and holds no note. */
export async function describeGift(
  ctx: LocalContext,
  id: string,
  viewerId?: string,
): Promise<GiftState> {
  // The payment is read first: if it shows as paid, the gift read after it has its day and time.
  const { state, method, refundedMinor } = await describePayment(ctx, id, viewerId);
  const withLines = withOthers(await getGiftWithLines(ctx.db, id));
  const { gift } = withLines;
  return {
    ...state,
    link_secret: linkSecretOf(ctx.config, gift.reference),
    gift: {
      ...showGift(withLines),
      others: showOthers(withLines.others),
      recurring_id: gift.planId ?? undefined,
      refunded_minor: refundedMinor,
      method,
      receipt_to: maskedRecipient(ctx, gift),
    },
  };
}

/** Whoever is credited with a payment's first gift has its reference, and must not learn the rest from it. */
function withFirstPartOnly(state: GiftState): GiftState {
  const { gift } = state;
  const [other] = gift?.others ?? [];
  if (!gift?.others || !other) return state;
  const refundedOf = (lines: ShownOther['lines']): number =>
    sum(lines.map((line) => line.refunded_minor));
  const isOwn = gift.lines.length > 0;
  const lines = isOwn ? gift.lines : other.lines;
  const refundedMinor = isOwn
    ? Math.min(
        gift.refunded_minor - refundedOf(gift.others.flatMap((each) => each.lines)),
        sumLines(lines),
      )
    : refundedOf(other.lines);
  return {
    ...state,
    total_minor: sumLines(lines),
    gift: {
      ...gift,
      lines,
      tithe_months: undefined,
      covered_fee_minor: 0,
      refunded_minor: refundedMinor,
    },
  };
}

/** All that a gift's reference alone shows. Each field is named, so that a new one is the giver's by default. */
export function withoutGiverDetails(whole: GiftState): GiftState {
  const { gift, ...state } = withFirstPartOnly(whole);
  return {
    _id: state._id,
    reference: state.reference,
    status: state.status,
    reason: state.reason,
    total_minor: state.total_minor,
    currency: state.currency,
    attempt: state.attempt,
    next_step: state.next_step,
    retry_after_seconds: state.retry_after_seconds,
    automatic: state.automatic,
    paid_twice: state.paid_twice,
    checkout_open: state.checkout_open,
    gift: gift && {
      church: gift.church,
      lines: gift.lines,
      tithe_months: gift.tithe_months,
      covered_fee_minor: gift.covered_fee_minor,
      refunded_minor: gift.refunded_minor,
      method: withoutPayer(gift.method),
      gift_day: gift.gift_day,
      received_at: gift.received_at,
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
