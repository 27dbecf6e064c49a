import { useEffect } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import { queueGift, storeFirstAnswer } from '#src/offline/outbox.ts';
import { forgetTap, listKeptTaps, type KeptTap } from './kept-taps.ts';

async function adoptTap(tap: KeptTap): Promise<number> {
  const { terms, method, summary, owner, tappedAt, state, checkoutOpened } = tap;
  const key = await queueGift({ terms, method, summary, owner, tappedAt });
  if (state) await storeFirstAnswer(key, state, checkoutOpened);
  forgetTap(tap);
  return key;
}

/** Moves into the outbox whatever was tapped on visits when the app never loaded. */
export async function adoptKeptTaps(): Promise<void> {
  await Promise.allSettled(listKeptTaps().map(adoptTap));
}

/** Takes over the gift that was tapped on this page before the app could, and opens its screen. */
export function InlineTap(): null {
  const navigate = useNavigate();
  const reportWrite = useReportStorageFailure();
  const leftForm = useLocation().pathname !== '/give';
  useEffect(() => {
    if (leftForm) window.inlineForm?.hideStatus();
    else
      window.inlineForm?.forwardTap((tap) =>
        reportWrite(adoptTap(tap).then((key) => navigate(`/gifts/${key}`))),
      );
  });
  return null;
}
