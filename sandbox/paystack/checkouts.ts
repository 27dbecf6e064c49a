import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { Transaction, World } from '../world.ts';
import { decline, pay } from './transactions.ts';

/** Paystack's published test cards. */
export const TEST_CARDS = [
  { number: '4084084084084081', label: 'Pays', declinedWith: null },
  { number: '5192602720584796', label: 'Also pays', declinedWith: null },
  { number: '4084080000005408', label: 'Is declined', declinedWith: 'Declined' },
  { number: '4084080000670037', label: 'Has no funds', declinedWith: 'Insufficient Funds' },
];

const metadata = z.object({ cancel_action: z.url() });

export function openCheckout(
  world: World,
  transaction: Transaction,
  body: Record<string, unknown>,
): object {
  const accessCode = randomBytes(8).toString('hex');
  const callbackUrl = z.url().safeParse(body.callback_url).data ?? null;
  const cancelUrl = metadata.safeParse(transaction.metadata).data?.cancel_action ?? null;
  transaction.checkout = { accessCode, callbackUrl, cancelUrl };
  return {
    authorization_url: `${world.pagesUrl}/checkout/${accessCode}`,
    access_code: accessCode,
    reference: transaction.reference,
  };
}

/** A declined checkout stays open, and another card can still pay it. */
export async function payByCard(
  world: World,
  transaction: Transaction,
  number: string,
): Promise<void> {
  const card = TEST_CARDS.find((each) => each.number === number);
  if (transaction.paidAt !== null) return;
  if (card) transaction.cardNumber = card.number;
  if (card?.declinedWith === null) await pay(world, transaction);
  else decline(transaction, card?.declinedWith ?? 'Declined');
}

/** Where the browser goes after paying. */
export function returnUrlOf({ checkout, reference }: Transaction): string | null {
  if (!checkout?.callbackUrl) return null;
  const url = new URL(checkout.callbackUrl);
  url.searchParams.set('trxref', reference);
  url.searchParams.set('reference', reference);
  return url.href;
}
