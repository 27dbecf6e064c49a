import { sql } from 'drizzle-orm';
import type { GiftState, ShownOther } from '#common/giving/api/giving.ts';
import { maskEmail, maskPhone } from '#common/platform/masks.ts';
import { sum, sumLines } from '#common/platform/money/split.ts';
import {
  viewPayment,
  withoutPayer,
  type AttemptRow,
} from '#server/payments/core/describe-payment.ts';
import type { Followed } from '#server/payments/core/follow-payment.ts';
import { attempts, payments } from '#server/payments/core/tables/payments.ts';
import { savedMethods } from '#server/payments/core/tables/saved-methods.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import { lookup, type Lookup } from '#server/platform/db/lookup.ts';
import { linkSecretOf } from '#server/platform/gift-links.ts';
import { contactOf } from './gift-messages.ts';
import {
  joinLines,
  LINE_ROW,
  LINES_OF_GIFTS,
  type GiftWithLines,
  type LineRow,
} from './gift-store.ts';
import { withOthers } from './gift-views.ts';
import { showGift, showOthers } from './show-gift.ts';
import { giftLines, gifts, type BarredGift, type Gift } from './tables/gifts.ts';

function maskedRecipient(ctx: LocalContext, gift: Gift): string | undefined {
  const contact = contactOf(ctx, gift);
  if (!contact) return undefined;
  return contact.channel === 'mail' ? maskEmail(contact.recipient) : maskPhone(contact.recipient);
}

function readerBy<Type extends 'uuid' | 'text'>(
  key: typeof payments.id | typeof payments.reference,
  type: Type,
): Lookup<{ value: Type }, AttemptRow & LineRow> {
  return lookup(
    { value: type },
    { ...LINE_ROW, payment: payments, attempt: attempts, label: savedMethods.label },
    ({ value }) => sql`from ${LINES_OF_GIFTS} join ${payments} on ${payments.id} = ${gifts.id}
      join ${attempts} on ${attempts.paymentId} = ${payments.id}
      left join ${savedMethods} on ${savedMethods.id} = ${attempts.savedCardId}
      where ${key} = ${value} order by ${attempts.number}, ${giftLines.position}`,
  );
}

const readBy = {
  id: readerBy(payments.id, 'uuid'),
  reference: readerBy(payments.reference, 'text'),
};

interface GiftView extends Followed {
  state: GiftState;
  gift: Gift;
}

/** A gift and its payment, read in one query so that they agree. */
export async function viewGift(
  ctx: LocalContext,
  by: keyof typeof readBy,
  value: string,
  viewerId?: string,
): Promise<GiftView | undefined> {
  const rows = await readBy[by](ctx.db, { value });
  const [first] = rows;
  if (!first) return undefined;
  const eachAttempt = rows.filter(({ line }) => line.position === first.line.position);
  const eachLine = rows.filter(({ attempt }) => attempt.number === first.attempt.number);
  return viewOf(ctx, await joinLines(ctx.db, eachLine), eachAttempt, viewerId);
}

/** The same, from rows that are at hand. */
export async function viewOf(
  ctx: LocalContext,
  whole: GiftWithLines,
  eachAttempt: AttemptRow[],
  viewerId?: string,
): Promise<GiftView> {
  const { state, method, refundedMinor, watched } = await viewPayment(ctx, eachAttempt, viewerId);
  const withLines = withOthers(whole);
  const { gift } = withLines;
  return {
    gift,
    watched,
    state: {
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
    },
  };
}

/** A gift as its giver sees it. Its link can be passed on, so it does not name them and holds no note. */
export async function describeGift(
  ctx: LocalContext,
  id: string,
  viewerId?: string,
): Promise<GiftState> {
  return onlyRow([await viewGift(ctx, 'id', id, viewerId)]).state;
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
