import { eq } from 'drizzle-orm';
import { typeDigitsOf, type TiedGift } from '#common/giving/ussd.ts';
import { lockPayment } from '#server/payments/core/payment-store.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { idsOf, type Db } from '#server/platform/db/database.ts';
import { getGiftWithLines, type GiftWithLines } from '../core/gift-store.ts';
import { barredGifts, gifts } from '../core/tables/gifts.ts';
import { ended, type Ending, type Order, type Turn } from '../core/ussd-steps.ts';
import { dialRefusal } from './dialled-charges.ts';
import { findByNumber, nameForScreen, orderOf, repriced, typesToDial } from './orders.ts';

function linesKey(lines: TiedGift['lines']): string {
  return lines
    .map(({ typeDigits, amountMinor }) => `${typeDigits}=${amountMinor}`)
    .sort()
    .join();
}

function isSame({ gift, church, lines }: GiftWithLines, tied: TiedGift): boolean {
  const own = lines.map(({ offeringTypeId, amountMinor }) => ({
    typeDigits: typeDigitsOf(offeringTypeId),
    amountMinor,
  }));
  return (
    // A dial string names nobody else, and its confirmation would show only a part of the total.
    gift.sharedPaymentId === null &&
    church.number === tied.churchNumber &&
    linesKey(own) === linesKey(tied.lines) &&
    gift.coveredFeeMinor <= (tied.feeMinor ?? 0)
  );
}

/**
 * The gift that a dial string stands for, if we have it; or why it cannot be paid. The correlation id alone
 * finds nothing: the church and every line must agree too, so the dialler learns nothing new.
 */
export async function findTiedGift(db: Db, tied: TiedGift): Promise<GiftWithLines | Ending | null> {
  const same: GiftWithLines[] = [];
  for (const { id } of await db
    .select({ id: gifts.id })
    .from(gifts)
    .where(eq(gifts.dialCorrelationId, tied.tie))) {
    const whole = await getGiftWithLines(db, id);
    if (isSame(whole, tied)) same.push(whole);
  }
  if (same.length > 1) return 'changed';
  if (same[0]) return same[0];
  return (await db.$count(barredGifts, eq(barredGifts.dialCorrelationId, tied.tie))) > 0
    ? 'cancelled'
    : null;
}

async function orderFrom(db: Db, tied: TiedGift): Promise<Order | null> {
  const church = await findByNumber(db, tied.churchNumber);
  if (!church) return null;
  const types = await typesToDial(db, church, tied.language);
  const lines = tied.lines.flatMap(({ typeDigits, amountMinor }) => {
    const [type, twin] = types.filter(({ id }) => typeDigitsOf(id) === typeDigits);
    return type && !twin ? { ...type, amountMinor } : [];
  });
  if (new Set(idsOf(lines)).size !== tied.lines.length) return null;
  const { feeMinor, anonymous } = tied;
  return repriced(db, {
    church: nameForScreen(church),
    lines,
    feeMinor,
    anonymous,
    memberNumber: null,
  });
}

/** Leads straight to the confirmation of a gift that waits in an outbox. */
export async function offerTiedGift(tx: LocalContext, tied: TiedGift): Promise<Turn> {
  const found = await findTiedGift(tx.db, tied);
  if (typeof found === 'string') return ended(found);
  if (found === null) {
    const order = await orderFrom(tx.db, tied);
    return order ? { step: { at: 'confirm', order, tied } } : ended('changed');
  }
  const obstacle = await dialRefusal(tx, await lockPayment(tx.db, found.gift.id));
  return obstacle
    ? ended(obstacle)
    : { step: { at: 'confirm', order: orderOf(found, tied.language), tied } };
}
