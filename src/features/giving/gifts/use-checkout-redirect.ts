import { useEffect } from 'react';
import type { OutboxGift } from '#src/offline/database.ts';
import { changeGift } from '#src/offline/outbox.ts';
import { isFreshTap } from '#src/offline/send-rules.ts';

/** Goes on to the checkout page after a tap, once for each attempt, so that Back can leave it. */
export function useCheckoutRedirect(gift: OutboxGift): void {
  const { key, state, wish, checkoutOpened } = gift;
  const url =
    wish === undefined && checkoutOpened !== state?.attempt ? state?.authorization_url : undefined;
  useEffect(() => {
    if (url === undefined || document.visibilityState !== 'visible') return;
    const claim = changeGift(key, (current) =>
      current.checkoutOpened !== current.attempt && isFreshTap(current, Date.now())
        ? { checkoutOpened: current.attempt }
        : undefined,
    );
    // If the device cannot record it, the button is still there.
    claim.then((claimed) => claimed && location.assign(url)).catch(() => undefined);
  }, [key, url]);
}
