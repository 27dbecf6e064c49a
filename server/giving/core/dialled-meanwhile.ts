import { and, eq, gte, isNull } from 'drizzle-orm';
import type { ParsedGiftRequest } from '#common/giving/api/giving.ts';
import { sumLines } from '#common/platform/money/split.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import type { PaymentRequest } from '#server/payments/core/attempt-terms.ts';
import { attempts } from '#server/payments/core/tables/payments.ts';
import type { Db } from '#server/platform/db/database.ts';
import { gifts } from './tables/gifts.ts';

/**
 * A member whose gift will not send may enter it again in the USSD menu, where nothing ties the two.
 * If their phone has dialled the same amount to the same church since the tap, their saved card is
 * not charged without another tap.
 */
export async function holdIfDialledMeanwhile(
  db: Db,
  request: ParsedGiftRequest,
  advance: PaymentRequest,
): Promise<PaymentRequest> {
  const { method, payerPresent, tappedAt, owner } = advance;
  if (method?.kind !== 'saved_card' || payerPresent || !tappedAt || !owner) return advance;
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
        isNull(gifts.tie),
        eq(gifts.churchId, request.church_id),
        eq(gifts.givingMinor, sumLines(request.lines)),
      ),
    )
    .limit(1);
  return dialled.length > 0 ? { ...advance, unattendedForMs: -1 } : advance;
}
