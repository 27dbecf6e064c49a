import type { TFunction } from 'i18next';
import { CircleAlert, CircleCheck, Hourglass, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { ShownRefund } from '#common/payments/api/refunds.ts';
import { isInDoubt } from '#common/payments/refunds.ts';
import { Badge } from '#src/components/badge.tsx';
import { Notice, type Tone } from '#src/components/notice.tsx';

type RefundState = Pick<ShownRefund, 'status' | 'failure' | 'gateway_message'>;

const LOOKS: Record<RefundState['status'], { badge: string; tone: Tone; icon: LucideIcon }> = {
  pending: { badge: 'pending', tone: 'waiting', icon: Hourglass },
  needs_attention: { badge: 'attention', tone: 'waiting', icon: CircleAlert },
  processed: { badge: 'completed', tone: 'good', icon: CircleCheck },
  failed: { badge: 'failed', tone: 'bad', icon: CircleAlert },
};

export function RefundBadge({ status }: Pick<RefundState, 'status'>): ReactElement {
  const { t } = useTranslation();
  return <Badge status={LOOKS[status].badge} label={t(`church.refund_status.${status}`)} />;
}

/** Why a refund has not been paid back, and what happens next. */
export function explainRefund(
  t: TFunction,
  { status, failure, gateway_message: message }: RefundState,
): string | undefined {
  if (isInDoubt({ status, failure }))
    return `${t('church.refund_failure.unanswered')} ${t('church.refund_in_doubt')}`;
  if (failure) return [t(`church.refund_failure.${failure}`), message].filter(Boolean).join(' ');
  if (status === 'needs_attention') return t('church.refund_attention');
  return status === 'pending' ? t('church.refund_waiting') : undefined;
}

/** A refund as the server last gave it. Pass it from a live query, and it follows the refund to its end. */
export function RefundNotice({
  refund,
  amount,
}: {
  refund: RefundState;
  amount: string;
}): ReactElement {
  const { t } = useTranslation();
  const { tone, icon } = LOOKS[refund.status];
  return (
    <output>
      <Notice tone={tone} icon={icon}>
        <strong className="block font-semibold">
          {t(`church.refund_state.${refund.status}`, { amount })}
        </strong>{' '}
        {explainRefund(t, refund)}
      </Notice>
    </output>
  );
}
