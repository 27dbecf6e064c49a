import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { formatTitheMonths } from '#common/giving/tithe-months.ts';
import { formatInstant } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Facts } from '#src/components/facts.tsx';
import { describeMethod } from '#src/features/payments/describe-method.ts';
import type { GiftSummary, OutboxGift } from '#src/offline/database.ts';
import { lineFacts } from '../others/describe-others.ts';
import { methodOf } from './gift-stage.ts';

/** What the gift is. Once it is received, this is its receipt. */
export function GiftSummaryCard({
  gift,
  summary,
}: {
  gift: OutboxGift;
  summary: GiftSummary;
}): ReactElement {
  const { t, i18n } = useTranslation();
  const { church, currency, covered_fee_minor: feeMinor } = summary;
  const {
    received_at: receivedAt,
    refunded_minor: refundedMinor = 0,
    receipt_to,
    tithe_months: months = gift.terms?.tithe_months,
  } = gift.state?.gift ?? {};
  const money = (amountMinor: number): string => formatMoney(amountMinor, currency);
  const title = t(receivedAt ? 'gift.receipt' : 'gift.your_gift');
  return (
    <section aria-label={title} className="card px-4 pt-4">
      <div className="pb-3 text-center">
        <h2 className="text-xs font-semibold tracking-wide text-soft uppercase">{title}</h2>
        <p className="text-3xl/snug font-bold tracking-tight tabular-nums">
          {money(summary.total_minor)}
        </p>
        <p className="font-medium">{church.name}</p>
      </div>
      <Facts
        rows={[
          ...lineFacts(t, summary, i18n.language),
          [t('gift.tithe_for'), formatTitheMonths(months, i18n.language)],
          [t('gift.covered_fee'), feeMinor > 0 && money(feeMinor)],
          [t('gift.refunded'), refundedMinor > 0 && money(-refundedMinor)],
        ]}
      />
      <Facts
        rows={[
          [t('gift.method'), describeMethod(t, methodOf(gift))],
          [
            t('recurring.title'),
            gift.terms?.recurring && t(`recurring.frequency.${gift.terms.recurring.frequency}`),
          ],
          [t('gift.date'), receivedAt && formatInstant(new Date(receivedAt), church.time_zone)],
          [t('give.note'), gift.terms?.note],
          [t('gift.receipt_to'), receivedAt && receipt_to],
          [t('gift.reference'), gift.reference],
        ]}
      />
    </section>
  );
}
