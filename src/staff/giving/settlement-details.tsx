import { CircleCheck, Flag, MessageSquareText, ReceiptText, Undo2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import { getAnySettlement, listAnySettlementGifts } from '#common/console/api/admin-money.ts';
import { listSettlementGifts } from '#common/giving/api/church-transactions.ts';
import {
  getSettlement,
  type SettlementDetail,
  type SettlementFlag,
} from '#common/payments/api/church-settlements.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { AmountHeading } from '#src/components/amount-heading.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { formatCount } from '../format.ts';
import { ResourceList } from '../resource-list.tsx';
import { useStaffQuery } from '../staff-queries.ts';
import { useGiftColumns } from './gift-columns.tsx';
import { useMoneyScope } from './money-scope.ts';
import { SettlementParts } from './settlement-parts.tsx';
import { SettlementBadges } from './settlement-status.tsx';

interface SettlementDetailsProps {
  /** What a flag means to this reader. */
  explain: (flag: SettlementFlag) => string;
  /** What can be done about its flags. */
  action?: (settlement: SettlementDetail) => ReactNode;
}

/** How the amount on the bank statement adds up from gifts, fees and refunds. */
function PayoutBreakdown({
  settlement,
  explain,
  action,
}: SettlementDetailsProps & { settlement: SettlementDetail }): ReactElement {
  const { t } = useTranslation();
  const money = (amountMinor: number): string => formatMoney(amountMinor, settlement.currency);
  const ifAny = (amountMinor: number): string | false => amountMinor !== 0 && money(amountMinor);
  const { status, returned_at: returnedAt } = settlement;
  const reconciled = status === 'paid' && settlement.flags.length === 0;
  return (
    <section className="card px-4 pt-4">
      <AmountHeading
        badge={<SettlementBadges settlement={settlement} />}
        amount={money(settlement.payout_minor)}
      >
        <p className="font-medium tabular-nums">
          {formatDay(settlement.day)} · {settlement.church.name}
        </p>
      </AmountHeading>
      {status !== 'failed' && (
        <Facts
          rows={[
            [
              t('church.gross_of', { total: formatCount(settlement.gift_count) }),
              money(settlement.gross_minor),
            ],
            [t('church.fees'), money(-settlement.fees_minor)],
            [t('church.refunds'), ifAny(-settlement.refunds_minor)],
            [t('church.flag.unmatched'), ifAny(settlement.unmatched_minor)],
            [t('church.unexplained'), ifAny(settlement.difference_minor)],
          ]}
        />
      )}
      <Facts
        rows={[
          [
            t(
              status === 'pending' || status === 'processing'
                ? 'church.payout_expected'
                : 'church.into_bank',
            ),
            <strong key="net">{money(settlement.net_minor)}</strong>,
          ],
          [t('church.gateway_number'), settlement.gateway_id],
        ]}
      />
      <div className="flex flex-col gap-2 pb-4 empty:hidden">
        {reconciled && (
          <Notice tone="good" icon={CircleCheck}>
            {t('church.reconciled')}
          </Notice>
        )}
        {status === 'failed' && (
          <Notice tone="neutral" icon={Undo2}>
            {returnedAt && `${t('church.payout_returned_text', { date: formatTime(returnedAt) })} `}
            {t('church.payout_failed_text')}
          </Notice>
        )}
        {settlement.flagged &&
          settlement.flags.map((flag) => (
            <Notice key={flag} tone="bad" icon={Flag}>
              {explain(flag)}
            </Notice>
          ))}
        {settlement.review && (
          <Notice tone="neutral" icon={MessageSquareText}>
            <p className="font-semibold">
              {t('church.looked_into_on', { date: formatTime(settlement.review.at) })}
            </p>
            <p className="whitespace-pre-line text-ink">{settlement.review.note}</p>
          </Notice>
        )}
        {settlement.flags.length > 0 && action?.(settlement)}
      </div>
    </section>
  );
}

export function SettlementDetails(props: SettlementDetailsProps): ReactElement {
  const { t } = useTranslation();
  const { api, at, may } = useMoneyScope();
  const columns = useGiftColumns();
  const params = { id: useParams().settlementId ?? '' };
  const query = useStaffQuery({
    call: { church: getSettlement, admin: getAnySettlement }[api],
    params,
    query: at,
  });
  return (
    <Loaded query={query}>
      {(settlement) => (
        <>
          <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-3">
            <PayoutBreakdown settlement={settlement} {...props} />
            {settlement.status !== 'failed' && <SettlementParts settlement={settlement} />}
          </div>
          {may.view_transactions && settlement.gift_count > 0 && (
            <>
              <h2 className="-mb-2 font-semibold">{t('church.gifts')}</h2>
              <ResourceList
                label={t('church.gifts')}
                call={{ church: listSettlementGifts, admin: listAnySettlementGifts }[api]}
                params={params}
                scope={at}
                columns={columns.map((column) => column && { ...column, sort: undefined })}
                empty={{
                  icon: ReceiptText,
                  title: t('church.no_gifts_in_it'),
                  text: settlement.by_type.some((row) => row.event_id)
                    ? t('church.event_fees_above')
                    : '',
                }}
              />
            </>
          )}
        </>
      )}
    </Loaded>
  );
}
