import { STAGES } from '#src/features/payments/payment-stage.ts';
import { useLiveQuery } from '#src/lib/use-live-query.ts';
import type { OutboxGift } from '#src/offline/database.ts';
import { listGifts } from '#src/offline/outbox.ts';
import { isInDoubt } from '#src/offline/send-rules.ts';
import { stageOf } from './gift-stage.ts';

const NONE: OutboxGift[] = [];

/** Every gift on this device, newest first; undefined until they have been read. */
export function useGifts(): OutboxGift[] | undefined {
  return useLiveQuery(listGifts, NONE);
}

export function isUnfinished(gift: OutboxGift): boolean {
  const unseenFailure = isInDoubt(gift, Date.now()) && gift.failureSeen !== gift.attempt;
  return STAGES[stageOf(gift)].unfinished === true || unseenFailure;
}

/** Gifts that are on their way, or that need the giver. */
export function useOpenGifts(): OutboxGift[] {
  return useGifts()?.filter(isUnfinished) ?? NONE;
}
