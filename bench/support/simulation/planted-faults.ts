import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** A mistake that someone could make in the product, and the invariant that must then break. */
export interface PlantedFault {
  says: string;
  file: string;
  sound: string;
  faulty: string;
  breaks: string;
}

export const PLANTED_FAULTS: PlantedFault[] = [
  {
    says: 'A charge that gets no answer is taken to have failed',
    file: 'server/payments/core/send-attempt.ts',
    sound: 'return { nextCheckAt: now };',
    faulty: "return { state: 'failed', reason: 'gateway_refused', nextCheckAt: now };",
    breaks: 'Charged once',
  },
  {
    says: 'An attempt that has failed is no longer watched',
    file: 'server/payments/core/attempt-rules.ts',
    sound: '(ageMs > WATCH_MS && !isOpen(attempt))',
    faulty: '!isOpen(attempt)',
    // The nightly comparison finds the late payment, but only after its giver was prompted again.
    breaks: 'Charged once',
  },
  {
    says: 'An attempt is watched only for its first minute',
    file: 'server/payments/core/attempt-rules.ts',
    sound: '(ageMs > WATCH_MS && !isOpen(attempt))',
    faulty: 'ageMs > MINUTE_MS',
    breaks: 'None lost',
  },
  {
    says: "The gateway's fee is worked out, and not read from its reply",
    file: 'server/payments/core/complete-attempt.ts',
    sound: 'const { transactionId, channel, requestedMinor, paidMinor, feeMinor } = receipt;',
    faulty:
      'const { transactionId, channel, requestedMinor, paidMinor } = receipt; const feeMinor = Math.round(paidMinor * 0.0195);',
    breaks: 'Books equal',
  },
  {
    says: 'A refund that got no answer is sent again',
    file: 'server/payments/refunds/follow-refund.ts',
    sound: "if (answer.kind === 'unknown') await syncRefunds(ctx, reference, priority);",
    faulty: "if (answer.kind === 'unknown') return send(ctx, sent, priority);",
    breaks: 'Refunded once',
  },
  {
    says: "A gift's reference is random, so that after a restore it is another",
    file: 'server/giving/give/gift-identity.ts',
    sound: "return referenceFor('gift', deviceGiftId);",
    faulty: "return referenceFor('gift', deviceGiftId, String((drawn += 1))); } let drawn = 0; {",
    breaks: 'Charged once',
  },
  {
    says: "Only the first page of the gateway's transactions is read after a restore",
    file: 'server/payments/reconciliation/compare-payments.ts',
    sound: "const stage = next === null ? 'unlisted' : 'transactions';",
    faulty: "const stage = 'unlisted';",
    breaks: 'None lost',
  },
  {
    says: 'A payout that the bank returns stays in the bank',
    file: 'server/payments/settlements/reverse-settlement.ts',
    sound: "if (status === 'failed') return true;",
    faulty: "if (status === 'failed') return false;",
    breaks: 'Paid out once',
  },
  {
    says: 'A booking that is paid after its hold has run out is confirmed without looking for places',
    file: 'server/events/bookings/booking-purpose.ts',
    sound: "if (booking.status === 'held') return confirmBooking",
    faulty: "if (['held', 'expired'].includes(booking.status)) return confirmBooking",
    breaks: 'Never oversold',
  },
  {
    says: 'A dialled gift forgets the id that ties it to the outbox',
    file: 'server/giving/ussd/confirm-gift.ts',
    sound: 'dialCorrelationId: tied?.tie,',
    faulty: 'dialCorrelationId: undefined,',
    breaks: 'Charged once',
  },
];

const SOURCES = ['bench', 'common', 'locales', 'sandbox', 'server', 'package.json'];

export function withFault(source: string, { file, sound, faulty }: PlantedFault): string {
  if (source.split(sound).length !== 2) throw new Error(`${file} must hold this once: ${sound}`);
  return source.replace(sound, faulty);
}

/** Hands `work` a copy of the project for each fault in turn, with that fault in it. */
export async function withEachFault(
  root: string,
  faults: PlantedFault[],
  work: (copy: string, fault: PlantedFault) => Promise<void>,
): Promise<void> {
  const copy = mkdtempSync(path.join(tmpdir(), 'offertory-planted-'));
  try {
    for (const name of SOURCES)
      cpSync(path.join(root, name), path.join(copy, name), { recursive: true });
    symlinkSync(path.join(root, 'node_modules'), path.join(copy, 'node_modules'), 'junction');
    for (const fault of faults) {
      const source = readFileSync(path.join(root, fault.file), 'utf8');
      writeFileSync(path.join(copy, fault.file), withFault(source, fault));
      await work(copy, fault);
      writeFileSync(path.join(copy, fault.file), source);
    }
  } finally {
    rmSync(copy, { recursive: true });
  }
}
