import { z } from 'zod';
import { messageControls } from './message-controls.ts';
import { openDispute, resolveDispute } from './paystack/disputes.ts';
import { movePayout } from './paystack/payouts.ts';
import { moveRefund, refundedOf, refundPayment } from './paystack/refunds.ts';
import { byId, Refusal } from './paystack/replies.ts';
import { decline, expire, findTransaction, pay, type Takings } from './paystack/transactions.ts';
import {
  calmControls,
  CHARGE_MODES,
  FAULT_KINDS,
  PAYOUT_STATUSES,
  REFUND_PAYERS,
  REFUND_STATUSES,
  SAVED_CARD_MODES,
  WEBHOOK_MODES,
  type World,
} from './world.ts';

/** What a payer, or someone at Paystack's dashboard, can do to a transaction. */
export const action = z.enum(['approve', 'decline', 'ignore', 'refund', 'dispute']);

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
  if (what === 'dispute') await openDispute(world, transaction, takings.amount);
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
    charges: z.enum(CHARGE_MODES),
    savedCards: z.enum(SAVED_CARD_MODES),
    refunds: z.enum(REFUND_STATUSES),
    refundPayer: z.enum(REFUND_PAYERS),
    holders: z.record(z.string(), z.string().min(1)),
    lookUpsLeft: z.int().min(0).nullable(),
    listsVerified: z.boolean(),
    smsCredit: z.int().min(0),
    ...messageControls.shape,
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

const change = z.discriminatedUnion('records', [
  z.object({ records: z.literal('refunds'), id: z.coerce.number(), to: z.enum(REFUND_STATUSES) }),
  z.object({ records: z.literal('payouts'), id: z.coerce.number(), to: z.enum(PAYOUT_STATUSES) }),
  z.object({
    records: z.literal('disputes'),
    id: z.coerce.number(),
    to: z.enum(['win', 'lose', 'archive']),
  }),
]);

/** Takes a refund, a payout or a dispute to its next state, as the gateway or a bank would. */
export async function moveOn(world: World, wanted: unknown): Promise<void> {
  const { records, id, to } = change.parse(wanted);
  if (records === 'refunds') await moveRefund(world, byId(world.refunds, id, 'Refund'), to);
  if (records === 'payouts') movePayout(world, byId(world.payouts, id, 'Settlement'), to);
  if (records === 'disputes') await resolveDispute(world, byId(world.disputes, id, 'Dispute'), to);
}
