import type { Refund, Transaction, World } from '#sandbox/world.ts';
import type { Booker } from './bookers.ts';

// What the gateway's records say of a booking.

export function soundPaymentsOf({ charges, totalMinor }: Booker): Transaction[] {
  return charges.filter(({ paidAt, amount }) => paidAt !== null && amount === totalMinor);
}

/** Those that were made, or may yet be. Ours have a note. */
export function standingRefundsOf(world: World, { id }: Transaction): Refund[] {
  return world.refunds.filter((each) => each.transactionId === id && each.status !== 'failed');
}

/** Those that are surely for a cancellation. With two payments, a whole one may only be paying one back. */
export function cancellationRefundsOf(world: World, booker: Booker): Refund[] {
  const payments = soundPaymentsOf(booker);
  return payments
    .flatMap((each) => standingRefundsOf(world, each))
    .filter(
      ({ merchantNote, amount }) =>
        merchantNote && (payments.length === 1 || amount < booker.totalMinor),
    );
}
