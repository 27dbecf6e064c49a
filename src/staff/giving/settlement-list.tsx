import { Landmark, RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  getWholeSummary,
  listAllSettlements,
  refreshAnySettlements,
} from '#common/console/api/admin-money.ts';
import {
  getSettlementSummary,
  listSettlements,
  refreshSettlements,
  type SettlementStatus,
  type ShownSettlement,
} from '#common/payments/api/church-settlements.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatAmount, formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { statusFilter } from '#src/staff/filter-bar.tsx';
import { RowLink, type Column } from '../data-table.tsx';
import { formatCount } from '../format.ts';
import { Stat, Stats } from '../panel.tsx';
import { ResourceList } from '../resource-list.tsx';
import { useOfflineStaffQuery } from '../staff-queries.ts';
import { useMoneyScope } from './money-scope.ts';
import { FlaggedSettlements, SettlementBadges } from './settlement-status.tsx';

const PARTS = {
  gross: 'church.gross',
  fees: 'church.fees',
  refunds: 'church.refunds',
  unmatched: 'church.flag.unmatched',
  difference: 'church.unexplained',
} as const;
const STATUSES: SettlementStatus[] = ['pending', 'processing', 'paid', 'failed'];

function SettlementStats({
  data,
}: {
  data: CallOutput<typeof getSettlementSummary>;
}): ReactElement {
  const { t } = useTranslation();

  return (
    <>
      {data.currencies.map(({ currency, ...block }) => (
        <Stats key={currency}>
          <Stat label={t('church.paid_out')} figure={formatMoney(block.paid_out_minor, currency)} />
          <Stat
            label={t('church.unsettled')}
            figure={formatMoney(block.unsettled_minor, currency)}
          />
          <Stat
            label={t('church.refunds_owed')}
            figure={formatMoney(block.refunds_owed_minor, currency)}
          />
          <Stat
            label={t('church.flag.overdue')}
            figure={formatMoney(block.overdue_minor, currency)}
          >
            {block.overdue_count > 0 && (
              <span className="text-xs font-medium text-bad">
                {t('church.overdue_gifts', { total: formatCount(block.overdue_count) })}
              </span>
            )}
          </Stat>
        </Stats>
      ))}
      <FlaggedSettlements count={data.flagged_count} />
    </>
  );
}

/** Only a paid settlement has a figure here, so that the column sums to the bank's. */
function PayoutAmount({ settlement }: { settlement: ShownSettlement }): ReactElement {
  const { t } = useTranslation();
  const { status, payout_minor: minor, currency } = settlement;
  const amount = formatMoney(minor, currency);
  if (status === 'paid') return <strong>{amount}</strong>;
  return (
    <span className="text-sm font-normal text-soft">
      {t(status === 'failed' ? 'church.payout_not_paid' : 'church.payout_to_come', { amount })}
    </span>
  );
}

export function SettlementList({ emptyText }: { emptyText: string }): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const { api, at, pathTo, manyChurches, churchFilter, paidChurchId } = useMoneyScope();
  const title = t('home.church.menu.settlements');
  const standing = useOfflineStaffQuery({
    call: { church: getSettlementSummary, admin: getWholeSummary }[api],
    query: at,
  });
  const amount = (name: keyof typeof PARTS): Column<ShownSettlement> => ({
    title: t(PARTS[name]),
    figure: true,
    cell: (row) => row[`${name}_minor`] !== 0 && formatAmount(row[`${name}_minor`], row.currency),
  });
  const askGateway = (church_id: string): void =>
    report(
      runMutation({
        call: { church: refreshSettlements, admin: refreshAnySettlements }[api],
        body: { church_id },
      }),
      t('church.up_to_date'),
    );
  return (
    <>
      <Loaded query={standing}>{(data) => <SettlementStats data={data} />}</Loaded>
      <ResourceList
        label={title}
        call={{ church: listSettlements, admin: listAllSettlements }[api]}
        scope={at}
        searchLabel={t('church.search_settlements')}
        filters={[
          ...churchFilter,
          'days',
          statusFilter(t, STATUSES, (value) => t(`church.settlement_status.${value}`)),
          {
            name: 'open',
            label: t('church.into_bank_yet'),
            choices: [{ value: 'true', label: t('church.not_paid_out') }],
          },
          {
            name: 'flagged',
            label: t('church.trouble'),
            choices: [{ value: 'true', label: t('church.flagged') }],
          },
        ]}
        defaultSort="-date"
        exportable
        actions={
          paidChurchId !== undefined && (
            <Button icon={RefreshCw} onClick={() => askGateway(paidChurchId)}>
              {t('church.ask_gateway')}
            </Button>
          )
        }
        empty={{
          icon: Landmark,
          title: t('church.no_settlements'),
          text: emptyText,
        }}
        columns={[
          {
            title: t('gift.date'),
            sort: 'date',
            card: 'title',
            cell: (row) => (
              <RowLink to={pathTo(`/settlements/${row._id}`)}>{formatDay(row.day)}</RowLink>
            ),
          },
          manyChurches && {
            title: t('home.church.title'),
            cell: (row) => row.church.name,
          },
          { title: t('church.gifts'), card: 'hidden', count: (row) => row.gift_count },
          amount('gross'),
          amount('fees'),
          amount('refunds'),
          amount('unmatched'),
          amount('difference'),
          {
            title: t('church.into_bank'),
            sort: 'amount',
            amount: (row) => <PayoutAmount settlement={row} />,
          },
          { status: (row) => <SettlementBadges settlement={row} /> },
        ]}
      />
    </>
  );
}
