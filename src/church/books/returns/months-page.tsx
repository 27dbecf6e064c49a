import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listReturns, type ListedReturn } from '#common/books/api/returns.ts';
import { formatDateSpan } from '#common/books/returns/months.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { DataTable, RowLink } from '#src/staff/data-table.tsx';
import { useOfflineStaffQuery } from '#src/staff/staff-queries.ts';
import { BalanceStats, useBalances } from './balance-stats.tsx';
import { monthName, StatusBadges } from './return-labels.tsx';
import { NoRules } from './returns-frame.tsx';

/** An assembly's own returns. */
export function MonthsPage(): ReactElement {
  const { t } = useTranslation();
  const { church, at, pathTo } = useChurch();
  const query = useOfflineStaffQuery({ call: listReturns, query: at });
  const balances = useBalances().data?.currencies[0];
  const money = (minor: number): string => formatMoney(minor, church.currency);
  return (
    <Loaded query={query}>
      {({ data: rows }) =>
        rows.length === 0 ? (
          <NoRules />
        ) : (
          <>
            {balances && <BalanceStats block={balances} linked />}
            <DataTable<ListedReturn>
              label={t('returns.tab.months')}
              rows={rows}
              columns={[
                {
                  title: t('returns.month'),
                  card: 'title',
                  cell: ({ month }) => (
                    <RowLink to={pathTo(`/returns/${month}`)}>{monthName(month)}</RowLink>
                  ),
                },
                { title: t('history.period'), card: 'hidden', cell: formatDateSpan },
                {
                  title: t('history.status'),
                  card: 'under',
                  cell: (row) => <StatusBadges status={row.status} onPaper={row.on_paper} />,
                },
                { title: t('returns.figure.giving'), amount: (row) => money(row.giving_minor) },
                {
                  title: t('returns.due_upward'),
                  figure: true,
                  cell: ({ due_minor: minor }) =>
                    minor !== null && <span className="whitespace-nowrap">{money(minor)}</span>,
                },
              ]}
            />
          </>
        )
      }
    </Loaded>
  );
}
