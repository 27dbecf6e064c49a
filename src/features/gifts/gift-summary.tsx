import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { formatInstant } from '#common/days.ts';
import { nameIn } from '#common/languages.ts';
import { formatMoney } from '#common/money/format-money.ts';
import type { GiftSummary, OutboxGift } from '#src/offline/database.ts';
import { describeMethod, methodOf } from './describe-method.ts';

type Row = [label: string, value: string | false | undefined];

function Rows({ rows }: { rows: Row[] }): ReactElement {
  return (
    <dl className="flex flex-col gap-2 border-t border-dashed border-line py-3 text-sm">
      {rows.map(([label, value], index) =>
        value ? (
          <div key={`${label}${String(index)}`} className="flex flex-wrap justify-between gap-x-4">
            <dt className="text-soft">{label}</dt>
            <dd className="ml-auto min-w-0 text-right font-medium tabular-nums">{value}</dd>
          </div>
        ) : null,
      )}
    </dl>
  );
}

/** What the gift is. Once it is received, this is its receipt. */
export function GiftSummaryCard({
  gift,
  summary,
}: {
  gift: OutboxGift;
  summary: GiftSummary;
}): ReactElement {
  const { t, i18n } = useTranslation();
  const { church, lines, currency, covered_fee_minor: feeMinor } = summary;
  const {
    received_at: receivedAt,
    refunded_minor: refundedMinor = 0,
    receipt_to,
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
      <Rows
        rows={[
          ...lines.map((line): Row => [
            nameIn(line.names, i18n.language),
            money(line.amount_minor),
          ]),
          [t('gift.covered_fee'), feeMinor > 0 && money(feeMinor)],
          [t('gift.refunded'), refundedMinor > 0 && money(refundedMinor)],
        ]}
      />
      <Rows
        rows={[
          [t('gift.method'), describeMethod(t, methodOf(gift))],
          [t('gift.date'), receivedAt && formatInstant(new Date(receivedAt), church.time_zone)],
          [t('give.note'), gift.terms?.note],
          [t('gift.receipt_to'), receivedAt && receipt_to],
          [t('gift.reference'), gift.reference],
        ]}
      />
    </section>
  );
}
