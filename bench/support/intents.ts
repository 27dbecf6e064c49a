import type { GiftRequest, ParsedGiftRequest } from '#common/giving/api/giving.ts';
import { feeToCover } from '#common/platform/money/fees.ts';
import { splitByWeights } from '#common/platform/money/split.ts';
import type { Transaction } from '#sandbox/world.ts';
import type { Assembly } from './congregation.ts';
import type { Dice } from './simulation/dice.ts';

/** A gift as its giver meant it, kept apart from the product. */
export interface Intent {
  assembly: Assembly;
  lines: GiftRequest['lines'];
  coverFee: boolean;
  /** No other giver's is the same, so the gateway's own records say whose each charge is. */
  totalMinor: number;
  /** A recurring offering's gifts share a total, and each has the charges from its date on. */
  fromMs: number;
  /** Once the server has answered for it. */
  reference?: string;
  /** When the server acknowledged that it was called off. */
  cancelledAtMs?: number;
  /** Nothing excuses the gateway's never being asked for it. */
  mustBeCharged?: boolean;
}

export interface Intents {
  all: Intent[];
  /** A gift of one to three lines. */
  add(assembly: Assembly): Intent;
  /** A gift of one line with no fee, which is all that the USSD menu takes. */
  addPlain(assembly: Assembly): Intent;
  /** A recurring offering's gift for one date. */
  addRepeat(like: Omit<Intent, 'fromMs'>, fromMs: number): Intent;
  /** The terms of a gift, without the gift. */
  price(assembly: Assembly): Omit<Intent, 'fromMs'>;
  of(transaction: Transaction): Intent | undefined;
}

const FEE_BASIS_POINTS = 195;

export function referenceOf({ reference }: Transaction): string {
  return reference.replace(/-\d+$/u, '');
}

export function startIntents(dice: Dice): Intents {
  const all: Intent[] = [];
  const byTotal = new Map<number, Intent[]>();
  const byGift = new Map<string, Intent | undefined>();
  let lastMinor = 500;

  function price(assembly: Assembly, plain = false): Omit<Intent, 'fromMs'> {
    const coverFee = !plain && dice.chance(0.3);
    lastMinor += dice.between(3, 9);
    const givingMinor = coverFee
      ? Math.floor(lastMinor * (1 - FEE_BASIS_POINTS / 10_000))
      : lastMinor;
    const totalMinor = givingMinor + (coverFee ? feeToCover(givingMinor, FEE_BASIS_POINTS) : 0);
    const typeIds = assembly.typeIds.slice(0, plain ? 1 : dice.pick([1, 1, 1, 2, 3]));
    const parts = splitByWeights(
      givingMinor,
      typeIds.map(() => dice.between(1, 9)),
    );
    const lines = typeIds.map((id, index) => ({
      offering_type_id: id,
      amount_minor: parts[index] ?? 0,
    }));
    return { assembly, lines, coverFee, totalMinor };
  }

  function addRepeat(like: Omit<Intent, 'fromMs'>, fromMs: number): Intent {
    const intent = { ...like, fromMs };
    all.push(intent);
    byTotal.set(intent.totalMinor, [intent, ...(byTotal.get(intent.totalMinor) ?? [])]);
    return intent;
  }

  return {
    all,
    price,
    addRepeat,
    add: (assembly) => addRepeat(price(assembly), 0),
    addPlain: (assembly) => addRepeat(price(assembly, true), 0),
    of(transaction) {
      const { requestedAmount, createdAt } = transaction;
      // A retry may come after the next date, so a gift's first charge decides for them all.
      const key = `${requestedAmount} ${referenceOf(transaction)}`;
      const intent =
        byGift.get(key) ??
        byTotal.get(requestedAmount)?.find(({ fromMs }) => fromMs <= Date.parse(createdAt));
      byGift.set(key, intent);
      return intent;
    },
  };
}

export function termsOfIntent({
  assembly,
  lines,
  coverFee,
}: Omit<Intent, 'fromMs'>): Pick<
  ParsedGiftRequest,
  'church_id' | 'currency' | 'lines' | 'cover_fee' | 'anonymous'
> {
  return {
    church_id: assembly.churchId,
    currency: 'GHS',
    lines,
    cover_fee: coverFee,
    anonymous: false,
  };
}
