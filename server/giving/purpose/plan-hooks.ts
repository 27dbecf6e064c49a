import type { PaymentTx } from '#server/payments/core/purpose.ts';
import type { Reconciliation } from '#server/payments/core/tables/reconciliations.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Gift } from '../core/tables/gifts.ts';

/** What giving needs of recurring offerings, which are built on it. */
export interface PlanHooks {
  /** Hears of every change to a gift of a recurring offering. */
  giftChanged(tx: LocalContext, gift: Gift): Promise<void>;
  /** The date that such a gift is for. Null for a first gift that came before the start. */
  dayOf(tx: LocalContext, gift: Gift): Promise<string | null>;
  /** Holds a recurring offering, if it exists, so that it makes no gift meanwhile. */
  lock(tx: LocalContext, planId: string): Promise<void>;
  /** Makes a gift that was lost the gift of its date again. */
  rejoin(tx: LocalContext, gift: Gift, plan: { id: string; day: string | null }): Promise<void>;
  afterRecovery(ctx: PaymentTx, recovery: Reconciliation): Promise<void>;
}
