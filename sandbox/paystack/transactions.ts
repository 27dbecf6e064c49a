import { indexBy } from '../index-by.ts';
import type { Controls, Transaction, World } from '../world.ts';
import { Refusal, transactionData } from './replies.ts';
import { sendWebhook } from './webhooks.ts';

const FEE_BASIS_POINTS = 195;
const FIRST_ID = 5_000_000_000;
const CURRENCIES = ['GHS', 'NGN', 'KES', 'ZAR', 'XOF', 'USD'];

const ACCOUNT_REFUSALS: Partial<Record<Controls['charges'], string>> = {
  invalid_key: 'Invalid key',
  currency_not_supported: 'Currency not supported by merchant',
  invalid_subaccount: 'Invalid Subaccount.',
};

/** JSON text comes back as an object. */
function readMetadata(metadata: unknown): unknown {
  try {
    return typeof metadata === 'string' ? JSON.parse(metadata) : metadata;
  } catch {
    return metadata;
  }
}

function textOf(value: unknown): string | null {
  return typeof value === 'string' && value !== '' ? value : null;
}

const byReference = indexBy<Transaction>(({ reference }) => reference);

/** Checks the fields that a checkout and a charge share, which also share one set of references. */
export function openTransaction(world: World, body: Record<string, unknown>): Transaction {
  const id = FIRST_ID + world.transactions.length;
  const email = textOf(body.email);
  const amount = Number(body.amount);
  const currency = textOf(body.currency) ?? 'GHS';
  const reference = textOf(body.reference) ?? `T${id}`;
  const refusal = ACCOUNT_REFUSALS[world.controls.charges];
  if (refusal) throw new Refusal(400, refusal);
  if (!email) throw new Refusal(400, 'Email Address is required', 'missing_params');
  if (!/^\S+@\S+\.[a-z]+$/iu.test(email)) throw new Refusal(400, 'Invalid Email Address Passed');
  if (!Number.isInteger(amount) || amount < 1) throw new Refusal(400, 'Invalid Amount Sent');
  if (!CURRENCIES.includes(currency)) throw new Refusal(400, 'Currency not supported by merchant');
  if (!/^[A-Za-z\d.=-]+$/u.test(reference)) {
    throw new Refusal(400, 'Invalid character in transaction reference');
  }
  if (byReference(world.transactions).has(reference)) {
    throw new Refusal(400, 'Duplicate Transaction Reference', 'duplicate_reference');
  }
  const transaction: Transaction = {
    id,
    reference,
    email,
    requestedAmount: amount,
    amount,
    currency,
    fees: null,
    // Paystack calls a checkout abandoned, and by card, from the moment it opens.
    status: 'abandoned',
    channel: 'card',
    gatewayResponse: 'The transaction was not completed',
    metadata: readMetadata(body.metadata),
    subaccount: textOf(body.subaccount),
    bearer: textOf(body.bearer) ?? 'account',
    transactionCharge: Number(body.transaction_charge ?? 0),
    createdAt: world.now().toISOString(),
    paidAt: null,
  };
  world.transactions.push(transaction);
  return transaction;
}

/** There is no webhook for a failure. */
export function decline(transaction: Transaction, gatewayResponse: string, code?: string): void {
  if (transaction.paidAt !== null) return;
  transaction.status = 'failed';
  transaction.gatewayResponse = gatewayResponse;
  transaction.gatewayResponseCode = code;
  if (transaction.wallet) transaction.wallet.step = 'done';
}

/** Lets a prompt or a code run out, as when its owner never answers. */
export function expire(transaction: Transaction): void {
  if (transaction.status !== 'ongoing' || !transaction.wallet) return;
  decline(transaction, 'The request timed out before it was approved');
  transaction.wallet.step = 'expired';
}

function expireIfOld(world: World, transaction: Transaction): void {
  const startedAt = transaction.status === 'ongoing' && transaction.wallet?.stepStartedAt;
  const oldest = world.now().getTime() - world.controls.promptSeconds * 1000;
  if (startedAt && Date.parse(startedAt) <= oldest) expire(transaction);
}

export function expireOldPrompts(world: World): void {
  for (const transaction of world.transactions) expireIfOld(world, transaction);
}

export function findTransaction(world: World, reference: unknown): Transaction | undefined {
  const transaction = byReference(world.transactions).get(reference);
  if (transaction) expireIfOld(world, transaction);
  return transaction;
}

/** What a test may make the gateway take in place of what was asked. */
export type Takings = Partial<Pick<Transaction, 'amount' | 'currency' | 'fees' | 'channel'>>;

/** Takes the money, even after a failure: nothing says that a late approval cannot happen. */
export async function pay(
  world: World,
  transaction: Transaction,
  takings: Takings = {},
): Promise<void> {
  if (transaction.paidAt !== null) return;
  transaction.status = 'success';
  transaction.gatewayResponse = 'Approved';
  transaction.gatewayResponseCode = 'approved';
  transaction.paidAt = world.now().toISOString();
  transaction.fees = Math.ceil((transaction.amount * FEE_BASIS_POINTS) / 10_000);
  if (transaction.wallet) transaction.wallet.step = 'done';
  Object.assign(transaction, takings);
  // The event leaves out fields that verify has.
  const data = { ...transactionData(transaction), requested_amount: undefined, fees: null };
  await sendWebhook(world, 'charge.success', data);
}
