import type { World } from '../world.ts';
import { openCheckout, TEST_CARDS } from './checkouts.ts';
import { authorizationCodeOf, Refusal, transactionData } from './replies.ts';
import { decline, openTransaction, pay } from './transactions.ts';

/** Invented, so that a demo's history can have a saved card that this sandbox never saw. */
const DEMO_CODE = 'AUTH_demo';

function cardNumberFor(world: World, code: unknown, email: unknown): string | undefined {
  if (code === DEMO_CODE) return TEST_CARDS[0]?.number;
  const source = world.transactions.find((each) => authorizationCodeOf(each) === code);
  if (!source) throw new Refusal(400, 'Authorization code is invalid');
  // Paystack has one message for a wrong address and for a code that cannot be used again.
  if (source.email !== email || source.cardNumber === undefined) {
    throw new Refusal(400, 'Email does not match Authorization code. Please confirm');
  }
  return source.cardNumber;
}

export function chargeSavedCard(world: World, body: Record<string, unknown>): object {
  const cardNumber = cardNumberFor(world, body.authorization_code, body.email);
  const transaction = Object.assign(openTransaction(world, body), { cardNumber });
  const { savedCards } = world.controls;
  if (savedCards === 'challenge')
    return { paused: true, ...openCheckout(world, transaction, body) };
  if (savedCards === 'pay') void pay(world, transaction);
  else decline(transaction, savedCards === 'decline' ? 'Declined' : 'Insufficient Funds');
  // The reply lacks fields that verify has.
  return { ...transactionData(transaction), paid_at: undefined, requested_amount: undefined };
}
