import type { World } from '../world.ts';
import { openCheckout, TEST_CARDS } from './checkouts.ts';
import { authorizationCodeOf, Refusal, transactionData } from './replies.ts';
import { decline, openTransaction, pay } from './transactions.ts';

/** Invented, so that a demo's history can have a saved card that this sandbox never saw. */
const DEMO_CODE = 'AUTH_demo';

/** Paystack's words for each, and its code. It has none for a bank that cannot make a token. */
const DECLINES = {
  decline: ['Declined', 'do_not_honor'],
  no_funds: ['Insufficient Funds', 'insufficient_funds'],
  expired: ['Expired card', 'expired_card'],
  bank_error: ['An OTP related error has occurred, please contact support', 'unknown'],
} as const;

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
  const { savedCards } = world.controls;
  if (savedCards === 'revoked') throw new Refusal(400, 'Authorization code is invalid');
  const transaction = Object.assign(openTransaction(world, body), { cardNumber });
  if (savedCards === 'challenge')
    return { paused: true, ...openCheckout(world, transaction, body) };
  if (savedCards === 'pay') void pay(world, transaction);
  else decline(transaction, DECLINES[savedCards][0], DECLINES[savedCards][1]);
  // The reply lacks fields that verify has.
  return { ...transactionData(transaction), paid_at: undefined, requested_amount: undefined };
}
