import { asc, eq } from 'drizzle-orm';
import type { ChurchGiftDetail } from '#common/giving/api/church-transactions.ts';
import type { GiftStatus } from '#common/giving/gifts.ts';
import type { Grant } from '#common/identity/access/permissions.ts';
import type { RefundRequest, ShownRefund } from '#common/payments/api/refunds.ts';
import { isCurrency } from '#common/platform/money/currencies.ts';
import { ledgerEntries } from '#server/books/core/tables/ledger.ts';
import { canAccessRecord } from '#server/churches/core/church-scope.ts';
import { giverVisibilityOf } from '#server/identity/core/giver-visibility.ts';
import { people } from '#server/members/core/tables/people.ts';
import { statusOf } from '#server/payments/core/attempt-rules.ts';
import { showMethod, withoutPayer } from '#server/payments/core/describe-payment.ts';
import { flagOf } from '#server/payments/core/owed-back.ts';
import { attemptsOf } from '#server/payments/core/payment-store.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { refundableMinorOf, refundsOf } from '#server/payments/core/refund-store.ts';
import {
  attempts,
  disputes,
  refunds,
  type Attempt,
  type PaymentFlag,
} from '#server/payments/core/tables/payments.ts';
import { settlements } from '#server/payments/core/tables/settlements.ts';
import { requestRefund } from '#server/payments/refunds/request-refund.ts';
import { ENTRY_OF_REFUND } from '#server/payments/settlements/explain-deductions.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { getGiftPayment } from '../core/gift-store.ts';
import { gifts, type Gift } from '../core/tables/gifts.ts';
import { showChurchGifts } from './list-church-gifts.ts';
import { loadDisputes } from './list-disputes.ts';

async function getAuthorizedGift(
  db: Db,
  principal: Principal,
  grant: Grant,
  id: string,
  churchId?: string,
): Promise<Gift> {
  const [gift] = await db.select().from(gifts).where(eq(gifts.id, id));
  if (!gift || !canAccessRecord(principal, grant, gift, churchId))
    throw new ApiError('gift_not_found', { field: 'id' });
  return gift;
}

async function showRefunds(db: Db, principal: Principal, gift: Gift): Promise<ShownRefund[]> {
  const seen = giverVisibilityOf(principal).at(gift) && !gift.anonymous;
  const rows = await db
    .select({
      refund: refunds,
      author: people.name,
      postedDay: ledgerEntries.postedDay,
      paidIn: attempts.paidCurrency,
      state: attempts.state,
    })
    .from(refunds)
    .innerJoin(attempts, eq(attempts.reference, refunds.attemptReference))
    .leftJoin(people, eq(people.id, refunds.requestedBy))
    .leftJoin(ledgerEntries, ENTRY_OF_REFUND)
    .where(eq(refunds.paymentId, gift.id))
    .orderBy(asc(refunds.createdAt), asc(refunds.id));
  return rows.map(({ refund, author, postedDay, paidIn, state }) => ({
    _id: refund.id,
    gift_id: gift.id,
    status: refund.status,
    amount_minor: refund.amountMinor,
    currency: paidIn !== null && isCurrency(paidIn) ? paidIn : gift.currency,
    origin: refund.origin,
    of_owed_back: state === 'owed_back',
    reason: ((seen || refund.requestedBy === principal.personId) && refund.reason) || undefined,
    requested_by: author ?? undefined,
    failure: refund.failure ?? undefined,
    gateway_message: refund.gatewayText ?? undefined,
    owed_minor: refund.status === 'processed' ? refund.amountMinor - refund.deductedMinor : 0,
    created_at: refund.createdAt.toISOString(),
    posted_day: postedDay ?? undefined,
  }));
}

export async function refundAuthorizedGift(
  ctx: PaymentContext,
  id: string,
  request: RefundRequest & { church_id?: string },
  caller: SignedInCaller,
): Promise<ShownRefund> {
  const gift = await getAuthorizedGift(
    ctx.db,
    caller.principal,
    'Refund:CanCreate',
    id,
    request.church_id,
  );
  if (gift.sheetId !== null) throw new ApiError('not_refundable');
  await requestRefund(ctx, gift.id, request, caller);
  return onlyRow(
    (await showRefunds(ctx.db, caller.principal, gift)).filter(
      ({ _id }) => _id === request.refund_id,
    ),
  );
}

function showAttempt(
  attempt: Attempt,
  named: boolean,
  flags: PaymentFlag[],
): ChurchGiftDetail['attempts'][number] {
  const status = statusOf(attempt) as Exclude<GiftStatus, 'cancelled' | 'refunded'>;
  const method = showMethod(attempt, null);
  return {
    number: attempt.number,
    status: attempt.state === 'owed_back' ? 'owed_back' : status,
    method: named ? method : withoutPayer(method),
    reason: attempt.reason ?? undefined,
    paid_minor: attempt.paidMinor ?? undefined,
    paid_currency: attempt.paidCurrency ?? undefined,
    resolution:
      flags.find(({ reference }) => reference === attempt.reference)?.resolution ?? undefined,
    created_at: attempt.createdAt.toISOString(),
  };
}

export async function explainGift(
  db: Db,
  principal: Principal,
  id: string,
  churchId?: string,
): Promise<ChurchGiftDetail> {
  const gift = await getAuthorizedGift(db, principal, 'Gift:CanView', id, churchId);
  const shown = onlyRow(await showChurchGifts(db, [id], giverVisibilityOf(principal)));
  if (gift.sheetId !== null) {
    const fees = { gateway_minor: 0, platform_minor: 0, net_minor: gift.givingMinor };
    return {
      ...shown,
      fees,
      attempts: [],
      refunds: [],
      refundable_minor: 0,
      may_refund: false,
      can_refund: false,
      disputes: [],
      payout: null,
    };
  }
  const payment = await getGiftPayment(db, gift.reference);
  const tried = await attemptsOf(db, id);
  const flags = await Promise.all(
    tried
      .filter(({ state }) => state === 'owed_back')
      .map(({ reference }) => flagOf(db, reference)),
  );
  const paid = tried.find(({ state }) => state === 'paid');
  const disputed = await loadDisputes(db, eq(disputes.paymentId, id));
  const refundableMinor = paid ? refundableMinorOf(payment, paid, await refundsOf(db, id)) : 0;
  const mayRefund = canAccessRecord(principal, 'Refund:CanCreate', gift);
  const [payout] = paid?.settlementId
    ? await db.select().from(settlements).where(eq(settlements.id, paid.settlementId))
    : [];
  return {
    ...shown,
    attempts: tried.map((attempt) => showAttempt(attempt, shown.giver !== null, flags)),
    fees: {
      gateway_minor: paid?.feeMinor ?? 0,
      platform_minor: paid ? payment.platformShareMinor : 0,
      net_minor: (paid?.paidMinor ?? 0) - shown.fee_minor,
    },
    refunds: await showRefunds(db, principal, gift),
    refundable_minor: refundableMinor,
    may_refund: mayRefund,
    can_refund:
      refundableMinor > 0 && mayRefund && disputed.every(({ status }) => status !== 'open'),
    disputes: disputed,
    payout: payout ? { _id: payout.id, status: payout.status, day: payout.day } : null,
  };
}
