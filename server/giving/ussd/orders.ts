import { eq } from 'drizzle-orm';
import type { ParsedGiftRequest } from '#common/giving/api/giving.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { nameIn, type Language, type Names } from '#common/platform/languages.ts';
import { MOBILE_MONEY_CURRENCY } from '#common/platform/money/currencies.ts';
import { feeToCover } from '#common/platform/money/fees.ts';
import { acceptedTypes } from '#server/churches/core/accepted-types.ts';
import { acceptsGifts } from '#server/churches/core/find-church.ts';
import { churches, type Church } from '#server/churches/core/tables/churches.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import { getGiftWithLines, type GiftWithLines } from '../core/gift-store.ts';
import type { Gift } from '../core/tables/gifts.ts';
import { totalOf, type Dialler, type Named, type Order, type Turn } from '../core/ussd-steps.ts';
import { plainName } from './plain-text.ts';
import { assignMenuKeys } from './type-keys.ts';

/** A failed gift may yet turn out paid. For this long, repeating it tries the same gift again. */
const SAME_GIFT_FOR_MS = DAY_MS;

export async function findByNumber(db: Db, number: number): Promise<Church | undefined> {
  return (await db.select().from(churches).where(eq(churches.number, number)))[0];
}

/** With its town, since many assemblies share a name. */
export function nameForScreen({ id, name, town, code }: Church): Named {
  const place = town && !name.includes(town) ? plainName(town) : '?';
  return { id, name: plainName(name, code) + (place === '?' ? '' : `, ${place}`) };
}

function nameType(id: string, names: Names, language: Language): Named {
  return { id, name: plainName(nameIn(names, language), names.en) };
}

/** None, if a wallet cannot pay this church. */
export async function typesToDial(db: Db, church: Church, language: Language): Promise<Named[]> {
  if (!acceptsGifts(church) || church.currency !== MOBILE_MONEY_CURRENCY) return [];
  const types = await acceptedTypes(db, church.id, language);
  return types.map(({ _id, names }) => nameType(_id, names, language));
}

export async function askType(db: Db, church: Church, language: Language): Promise<Turn> {
  const types = await assignMenuKeys(db, church.id, await typesToDial(db, church, language));
  return types.length === 0
    ? { step: { at: 'church' }, problem: 'church_closed' }
    : { step: { at: 'type', church: nameForScreen(church), types, page: 0 } };
}

export function orderOf({ gift, church, lines }: GiftWithLines, language: Language): Order {
  return {
    church: nameForScreen(church),
    lines: lines.map(({ offeringTypeId, names, amountMinor }) => ({
      ...nameType(offeringTypeId, names, language),
      amountMinor,
    })),
    feeMinor: gift.coveredFeeMinor || null,
    memberNumber: null,
    anonymous: gift.anonymous,
  };
}

export function requestOf(
  order: Order,
): Pick<
  ParsedGiftRequest,
  'church_id' | 'currency' | 'lines' | 'cover_fee' | 'total_minor' | 'anonymous'
> {
  return {
    church_id: order.church.id,
    currency: MOBILE_MONEY_CURRENCY,
    lines: order.lines.map((line) => ({
      offering_type_id: line.id,
      amount_minor: line.amountMinor,
    })),
    cover_fee: order.feeMinor !== null,
    total_minor: totalOf(order),
    anonymous: order.anonymous,
  };
}

/** With the fee that would be charged today, which is never more than the one that it came with. */
export async function repriced(db: Db, order: Order): Promise<Order> {
  if (order.feeMinor === null) return order;
  const { gateway_basis_points: rate } = await readSetting(db, 'fees');
  const givingMinor = totalOf(order) - order.feeMinor;
  return { ...order, feeMinor: Math.min(order.feeMinor, feeToCover(givingMinor, rate)) };
}

/** As it stood when the giver dialled, since its slow prompt may be approved before they confirm it again. */
export function wasStillToPay({ status, createdAt, receivedAt }: Gift, dialledAt: Date): boolean {
  const unpaid = receivedAt === null ? status !== 'cancelled' : receivedAt > dialledAt;
  return unpaid && addMs(createdAt, SAME_GIFT_FOR_MS) > dialledAt;
}

export async function offerRepeat(
  tx: LocalContext,
  { language, dialledAt }: Dialler,
  giftId: string,
): Promise<Turn> {
  const whole = await getGiftWithLines(tx.db, giftId);
  const { memberNumber, dialCorrelationId } = whole.gift;
  // What an outbox added to the gift was never typed on this phone's keypad, and is not shown on it.
  const order = {
    ...orderOf(whole, language),
    memberNumber: dialCorrelationId === null ? memberNumber : null,
  };

  if (wasStillToPay(whole.gift, dialledAt)) return { step: { at: 'confirm', order, giftId } };

  const asked = await askType(tx.db, whole.church, language);
  const { step } = asked;
  if (step.at !== 'type') return asked;
  return order.lines.every((line) => step.types.some(({ id }) => id === line.id))
    ? { step: { at: 'confirm', order: await repriced(tx.db, order) } }
    : { step, problem: 'type_gone' };
}
