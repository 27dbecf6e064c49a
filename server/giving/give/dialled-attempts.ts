import { and, eq, gte, isNull } from 'drizzle-orm';
import type { ParsedGiftRequest } from '#common/giving/api/giving.ts';
import { allLinesOf } from '#common/giving/others.ts';
import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import { sumLines } from '#common/platform/money/split.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import type { PaymentRequest } from '#server/payments/core/attempt-terms.ts';
import { attempts, type Attempt } from '#server/payments/core/tables/payments.ts';
import type { Db } from '#server/platform/db/database.ts';
import { gifts } from '../core/tables/gifts.ts';

/** How long after a USSD session its payer is taken to be holding the phone still. */
export const DIALLED_PATIENCE_MS = 2 * MINUTE_MS;

/** When we stop trying to send an attempt that was dialled. Null if it is not being tried. */
export function dialledUntil(
  { confirmedByPhone, state, createdAt }: Attempt,
  now: Date,
): Date | null {
  const until = addMs(createdAt, DIALLED_PATIENCE_MS);
  return confirmedByPhone && state === 'resting' && until > now ? until : null;
}

/**
 * A member whose gift will not send may enter it again in the USSD menu, where nothing ties the two.
 * If their phone has dialled the same amount to the same church since the tap, their saved card is
 * not charged without another tap.
 */
export async function holdIfDialledMeanwhile(
  db: Db,
  request: ParsedGiftRequest,
  paymentRequest: PaymentRequest,
): Promise<PaymentRequest> {
  const { method, payerPresent, tappedAt, owner } = paymentRequest;
  if (method?.kind !== 'saved_card' || payerPresent || !tappedAt || !owner) return paymentRequest;
  const dialled = await db
    .select({ id: gifts.id })
    .from(accounts)
    .innerJoin(attempts, eq(attempts.phone, accounts.phone))
    .innerJoin(gifts, eq(gifts.id, attempts.paymentId))
    .where(
      and(
        eq(accounts.id, owner.accountId),
        eq(attempts.confirmedByPhone, true),
        gte(attempts.createdAt, tappedAt),
        isNull(gifts.dialCorrelationId),
        eq(gifts.churchId, request.church_id),
        eq(gifts.givingMinor, sumLines(allLinesOf(request))),
      ),
    )
    .limit(1);
  return dialled.length > 0 ? { ...paymentRequest, unattendedForMs: -1 } : paymentRequest;
}
