import { findTransaction } from '#sandbox/paystack/transactions.ts';
import type { Transaction } from '#sandbox/world.ts';
import type { Stage } from './stage.ts';

/** A gift or a booking. */
interface Meant {
  cancelledAtMs?: number;
}

const numberOf = (reference: string): number => Number(reference.split('-').at(-1));

/**
 * Judges each charge as the gateway opens it, from the gateway's own records. A payer can approve a
 * prompt that has run out, or pay on an old page, after a retry has begun, and nobody can stop that.
 * So the product is held to what it can know: it starts no charge beside a live one, and none for a
 * gift that was paid, or called off, before the request or sweep that sends it began.
 */
export function watchCharges(
  stage: Stage,
  intents: { of(charge: Transaction): Meant | undefined },
): Stage['onCharge'] {
  const charges = new Map<Meant, Transaction[]>();

  return (charge, { begunAtMs, endpoint }) => {
    const intent = intents.of(charge);
    if (!intent) return;
    const earlier = charges.get(intent) ?? [];
    charges.set(intent, [...earlier, charge]);
    const report = (why: string): number =>
      stage.problems.push(`Charged once: ${charge.reference} was started ${why}`);

    if ((intent.cancelledAtMs ?? Infinity) < begunAtMs) report('after its gift was called off');
    for (const { reference, paidAt } of earlier) {
      // A checkout page may be left for a retry, even while its own request is still on the way.
      if (endpoint === 'initialize' && numberOf(charge.reference) < numberOf(reference)) continue;
      if (findTransaction(stage.sandbox.world, reference)?.status === 'ongoing')
        report(`while ${reference} was live`);
      if (paidAt !== null && Date.parse(paidAt) < begunAtMs) report(`after ${reference} was paid`);
    }
  };
}
