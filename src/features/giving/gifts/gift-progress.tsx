import type { TFunction } from 'i18next';
import { CircleAlert, CloudOff, Info } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Hero } from '#src/components/hero.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { describeMethod } from '#src/features/payments/describe-method.ts';
import { STAGES, type Stage } from '#src/features/payments/payment-stage.ts';
import { failureText } from '#src/lib/failure-text.ts';
import { formatAge } from '#src/lib/format-time.ts';
import { useStorageUnavailable } from '#src/lib/use-storage-state.ts';
import type { GiftSummary, OutboxGift } from '#src/offline/database.ts';
import { methodOf } from './gift-stage.ts';
import { GiftSteps } from './gift-steps.tsx';
import { GiftSummaryCard } from './gift-summary.tsx';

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

interface GiftProgressProps {
  gift: OutboxGift;
  summary: GiftSummary;
  stage: Stage;
  /** What can be done next, above the summary. */
  actions: ReactNode;
  /** Below it. */
  children: ReactNode;
}

/** How a gift stands. The app and the pages that need no script each bring their own buttons. */
export function GiftProgress({
  gift,
  summary,
  stage,
  actions,
  children,
}: GiftProgressProps): ReactElement {
  const { t } = useTranslation();
  const { icon, tone, step } = STAGES[stage];
  const storageUnavailable = useStorageUnavailable();
  const title = t(
    storageUnavailable && gift.wish && gift.failure ? 'gift.not_sent' : `gift.stage.${stage}.title`,
  );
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
        {actions}
      </div>
      <GiftSummaryCard gift={gift} summary={summary} />
      <div className="flex flex-col gap-2 print:hidden">{children}</div>
    </Page>
  );
}
