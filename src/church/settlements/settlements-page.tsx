import { Flag, Landmark, RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type {
  getSettlementSummary,
  listSettlements,
  refreshSettlements,
  SettlementStatus,
  ShownSettlement,
} from '#common/api/church-settlements.ts';
import { formatDay } from '#common/days.ts';
import { formatAmount, formatMoney } from '#common/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { Notice } from '#src/components/notice.tsx';
import { attempt, useReport } from '#src/lib/attempt.ts';
import { RowLink, type Column } from '#src/staff/data-table.tsx';
import { formatCount } from '#src/staff/format-count.ts';
import { Stat, Stats } from '#src/staff/panel.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useKept, useRefresh } from '#src/staff/use-ask.ts';
import { ChurchPage } from '../church-page.tsx';
import { useChurch } from '../church-scope.tsx';
import { SettlementBadges } from './settlement-badges.tsx';

const STATUSES: SettlementStatus[] = ['pending', 'processing', 'paid', 'failed'];

function Standing(): ReactElement | null {
  const { t } = useTranslation();
  const { at, pathTo } = useChurch();
  const { data } = useKept<typeof getSettlementSummary>({
    method: 'GET',
    path: 'church/settlements/summary',
    query: at,
  });
  if (!data) return null;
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
      {data.flagged_count > 0 && (
        <Notice tone="bad" icon={Flag}>
          <Link
            to={pathTo('/settlements', { flagged: 'true' })}
            className="font-semibold underline"
          >
            {t('church.flagged_settlements', { total: data.flagged_count })}
          </Link>
        </Notice>
      )}
    </>
  );
}

export function SettlementsPage(): ReactElement {
  const { t } = useTranslation();
  const report = useReport();
  const refresh = useRefresh();
  const { church, at, pathTo } = useChurch();
  const title = t('home.church.menu.settlements');
  const amount = (name: 'gross' | 'fees' | 'refunds'): Column<ShownSettlement> => ({
    title: t(`church.${name}`),
    figure: true,
    cell: (row) => formatAmount(row[`${name}_minor`], row.currency),
  });
  const askGateway = (): void =>
    report(
      attempt<typeof refreshSettlements>(
        { method: 'POST', path: 'church/settlements/refresh', body: at },
        refresh,
      ),
      t('church.up_to_date'),
    );
  return (
    <ChurchPage title={title} needs="view_settlements">
      <Standing />
      <ResourceList<typeof listSettlements>
        label={title}
        path="church/settlements"
        scope={at}
        searchLabel={t('church.search_settlements')}
        filters={[
          'days',
          {
            name: 'status',
            label: t('history.status'),
            choices: STATUSES.map((value) => ({
              value,
              label: t(`church.settlement_status.${value}`),
            })),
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
          church.accepts_gifts && (
            <Button icon={RefreshCw} onClick={askGateway}>
              {t('church.ask_gateway')}
            </Button>
          )
        }
        empty={{
          icon: Landmark,
          title: t('church.no_settlements'),
          text: t('church.no_settlements_text'),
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
          church.level !== 'assembly' && {
            title: t('home.church.title'),
            cell: (row) => row.church.name,
          },
          {
            title: t('church.gifts'),
            figure: true,
            card: 'hidden',
            cell: (row) => formatCount(row.gift_count),
          },
          amount('gross'),
          amount('fees'),
          { ...amount('refunds'), card: 'hidden' },
          {
            title: t('church.into_bank'),
            sort: 'amount',
            figure: true,
            card: 'aside',
            cell: (row) => <strong>{formatMoney(row.net_minor, row.currency)}</strong>,
          },
          {
            title: t('history.status'),
            card: 'aside',
            cell: (row) => <SettlementBadges settlement={row} />,
          },
        ]}
      />
    </ChurchPage>
  );
}
