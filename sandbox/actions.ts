import { z } from 'zod';
import { refundedOf, refundPayment } from './paystack/refunds.ts';
import { Refusal } from './paystack/replies.ts';
import { decline, expire, findTransaction, pay, type Takings } from './paystack/transactions.ts';
import { calmControls, FAULT_KINDS, SAVED_CARD_MODES, WEBHOOK_MODES, type World } from './world.ts';

/** What a payer, or someone at Paystack's dashboard, can do to a transaction. */
export const action = z.enum(['approve', 'decline', 'ignore', 'refund']);

export async function act(
  world: World,
  reference: string,
  what: z.output<typeof action>,
  takings: Takings = {},
): Promise<void> {
  const transaction = findTransaction(world, reference);
  if (!transaction) throw new Refusal(404, `The sandbox has no transaction ${reference}`);
  if (what === 'approve') await pay(world, transaction, takings);
  if (what === 'decline') decline(transaction, 'Declined by the account holder');
  if (what === 'ignore') expire(transaction);
  if (what === 'refund') {
    const amount = takings.amount ?? transaction.amount - refundedOf(world, transaction);
    if (amount > 0) await refundPayment(world, transaction, amount);
  }
}

const controls = z
  .object({
    delayMs: z.int().min(0).max(120_000),
    webhooks: z.enum(WEBHOOK_MODES),
    promptSeconds: z.int().min(1),
    savedCards: z.enum(SAVED_CARD_MODES),
    faults: z.array(
      z.object({
        kind: z.enum(FAULT_KINDS),
        path: z.string().default(''),
        times: z.int().min(1).nullable().default(1),
      }),
    ),
  })
  .partial();

/** Replaces the controls. Whatever is left out behaves well again. */
export function setControls(world: World, wanted: unknown): void {
  world.controls = { ...calmControls(), ...controls.parse(wanted) };
}
