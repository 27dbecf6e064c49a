import type { TFunction } from 'i18next';
import { CircleAlert, CloudOff, Info } from 'lucide-react';
import { lazy, Suspense, useEffect, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { describeMethod } from '#src/features/payments/describe-method.ts';
import { STAGES, type Stage } from '#src/features/payments/payment-stage.ts';
import { failureText } from '#src/lib/failure-text.ts';
import { formatAge } from '#src/lib/format-time.ts';
import { useStorageUnavailable } from '#src/lib/use-storage-state.ts';
import type { GiftSummary, OutboxGift } from '#src/offline/database.ts';
import { changeGift } from '#src/offline/outbox.ts';
import { isFreshTap } from '#src/offline/send-rules.ts';
import { CancelButton } from './cancel-button.tsx';
import { GiftActions } from './gift-actions.tsx';
import { isOwnGift, methodOf, stageOf } from './gift-stage.ts';
import { GiftSteps } from './gift-steps.tsx';
import { GiftSummaryCard } from './gift-summary.tsx';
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

function explain(
  t: TFunction,
  gift: OutboxGift,
  stage: Stage,
  storageUnavailable: boolean,
): string {
  const { state, failure } = gift;
  if (stage === 'refused' && failure)
    return `${failureText(t, failure)} ${t('gift.stage.refused.text')}`;
  if (gift.wish && storageUnavailable) return t('gift.not_saved');
  if (stage === 'saved' && gift.dialled) return t('gift.dialled');
  // Only a signed-in member has one, and so has these words too.
  if (stage === 'saved' && gift.method?.kind === 'saved_card') return t('methods.saved_gift');
  if (stage === 'received' && state?.gift?.refunded_minor)
    return t('gift.partly_refunded', {
      amount: formatMoney(state.gift.refunded_minor, state.currency),
    });
  // Nobody sent this one: it fell due.
  if (stage === 'waiting' && state?.gift?.recurring_id && !gift.terms && !state.reason)
    return t('gift.recurring_due');
  const usual = t(`gift.stage.${stage}.text`, { wallet: describeMethod(t, methodOf(gift)) });
  const hasReason = stage === 'waiting' || stage === 'failed' || stage === 'cancelled';
  return hasReason && state?.reason
    ? t(`gift.reason.${state.reason}`, { defaultValue: usual })
    : usual;
}

/** Says why the screen may be behind, or why a tap had no effect. */
function FailureNotice({ gift, stage }: { gift: OutboxGift; stage: Stage }): ReactElement | null {
  const { t, i18n } = useTranslation();
  const { failure, answeredAt, wish } = gift;
  if (!failure || stage === 'refused') return null;
  if (failure.kind === 'refused' || failure.code === 'too_many_attempts') {
    return (
      <Notice tone="bad" icon={CircleAlert}>
        {failureText(t, failure)}
      </Notice>
    );
  }
  if (failure.code === 'maintenance') {
    return (
      <Notice tone="waiting" icon={Info}>
        {t('errors.maintenance')}
      </Notice>
    );
  }
  if (wish || answeredAt === undefined || !STAGES[stage].unfinished) return null;
  return (
    <Notice tone="neutral" icon={CloudOff}>
      {t('gift.cannot_check', { age: formatAge(answeredAt, i18n.language) })}
    </Notice>
  );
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
  const { icon, tone, step } = STAGES[stage];
  const storageUnavailable = useStorageUnavailable();
  const title = t(
    storageUnavailable && gift.wish && gift.failure ? 'gift.not_sent' : `gift.stage.${stage}.title`,
  );
  const over = ['received', 'refunded', 'cancelling', 'cancelled'].includes(stage);
  const canCancel =
    isOwnGift(gift) && (step !== undefined || gift.state?.next_step === 'try_again');

  return (
    <Page title={title} heading="own">
      <div aria-live="polite">
        <Hero
          as="h1"
          icon={icon}
          tone={tone}
          title={title}
          text={explain(t, gift, stage, storageUnavailable)}
        />
      </div>
      {step !== undefined && <GiftSteps current={step} byCard={methodOf(gift).kind === 'card'} />}
      <div className="flex flex-col gap-2 empty:hidden print:hidden">
        <FailureNotice gift={gift} stage={stage} />
        {gift.state?.paid_twice && (
          <Notice tone="waiting" icon={CircleAlert}>
            {t('gift.paid_twice')}
          </Notice>
        )}
        {gift.state?.paid_back_minor && (
          <Notice tone="good" icon={Info}>
            {t('gift.paid_back', {
              amount: formatMoney(gift.state.paid_back_minor, gift.state.currency),
            })}
          </Notice>
        )}
        <GiftActions gift={gift} stage={stage} />
        {stage === 'approve' && (
          <Notice tone="neutral" icon={Info}>
            {t('gift.no_prompt')}
          </Notice>
        )}
      </div>
      <GiftSummaryCard gift={gift} summary={summary} />
      <div className="flex flex-col gap-2 print:hidden">
        {over && (
          <ButtonLink to={`/give?church=${encodeURIComponent(summary.church.code)}`} look="main">
            {t('gift.done')}
          </ButtonLink>
        )}
        {!over && canCancel && <CancelButton gift={gift} />}
        {stage === 'received' && (
          <Suspense>
            <ReceiptActions gift={gift} />
          </Suspense>
        )}
      </div>
    </Page>
  );
}
