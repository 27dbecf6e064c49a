import { lazy, Suspense, useEffect, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { givingPath } from '#common/churches/churches.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { currentOwner, GUEST } from '#src/offline/current-session.ts';
import type { GiftSummary, OutboxGift } from '#src/offline/database.ts';
import { changeGift } from '#src/offline/outbox.ts';
import { isFreshTap } from '#src/offline/send-rules.ts';
import { CancelButton } from './cancel-button.tsx';
import { GiftActions } from './gift-actions.tsx';
import { GiftProgress } from './gift-progress.tsx';
import { canCancel, isOver, stageOf } from './gift-stage.ts';
import { loadPaymentScreens } from './load-payment-screens.ts';

const ReceiptActions = lazy(() =>
  loadPaymentScreens().then((steps) => ({ default: steps.ReceiptActions })),
);

/** Goes on to the checkout page after a tap, once for each attempt, so that Back can leave it. */
function useCheckoutRedirect(gift: OutboxGift): void {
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

export function GiftStatus({
  gift,
  summary,
}: {
  gift: OutboxGift;
  summary: GiftSummary;
}): ReactElement {
  const { t } = useTranslation();
  const [openedAt] = useState(Date.now);
  useCheckoutRedirect(gift);

  // Back from the checkout page, the last answer is out of date, and must not invite paying again.
  const unchecked = (gift.answeredAt ?? 0) < openedAt && !gift.failure;
  const known = stageOf(gift);
  const stage = known === 'checkout' && unchecked ? 'checking' : known;
  const { key, attempt } = gift;
  useEffect(() => {
    const shown = stage === 'failed' && document.visibilityState === 'visible';
    if (shown) changeGift(key, () => ({ failureSeen: attempt })).catch(() => undefined);
    // This device has the only copy, so the browser is asked not to clear it.
    if (stage === 'saved' && 'storage' in navigator)
      navigator.storage.persist().catch(() => undefined);
  }, [stage, key, attempt]);
  const invites = stage === 'received' && currentOwner() === GUEST;

  return (
    <GiftProgress
      gift={gift}
      summary={summary}
      stage={stage}
      actions={
        invites ? (
          <ButtonLink to={`/auth/code?gift=${gift.reference ?? ''}`} look="main">
            {t('gift.see_all')}
          </ButtonLink>
        ) : (
          <GiftActions gift={gift} stage={stage} />
        )
      }
    >
      {isOver(stage) && (
        <ButtonLink to={givingPath(summary.church.code)} look={invites ? 'plain' : 'main'}>
          {t('gift.done')}
        </ButtonLink>
      )}
      {canCancel(gift, stage) && <CancelButton gift={gift} />}
      {stage === 'received' && (
        <Suspense>
          <ReceiptActions gift={gift} />
        </Suspense>
      )}
    </GiftProgress>
  );
}
