import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { compareChurches } from '#common/books/api/church-figures.ts';
import { formatDateSpan } from '#common/books/returns/months.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { sum } from '#common/platform/money/split.ts';
import type { PeriodName, DateSpan } from '#common/platform/periods.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Change } from '#src/staff/books/period-stats.tsx';
import { DataTable, RowLink } from '#src/staff/data-table.tsx';
import { useOfflineStaffQuery } from '#src/staff/staff-queries.ts';

/** The churches right under this one, side by side. Each opens its own dashboard. */
export function ChurchesUnder({
  range,
  period,
}: {
  range: DateSpan;
  period: PeriodName;
}): ReactElement {
  const { t } = useTranslation();
  const query = useOfflineStaffQuery({
    call: compareChurches,
    query: { ...useChurch().at, ...range, period },
  });
  return (
    <>
      <h2 className="-mb-2 font-semibold">{t('church.churches_under')}</h2>
      <Loaded query={{ ...query, staleSince: undefined }}>
        {({ currencies, previous }) =>
          currencies.map(({ currency, total, rows }) => (
            <DataTable
              key={currency}
              label={t('church.churches_under')}
              rows={rows}
              total={{
                ...total,
                key: null,
                label: t('gift.total'),
                previous_giving_minor: sum(rows.map((row) => row.previous_giving_minor)),
              }}
              columns={[
                {
                  title: t('home.church.title'),
                  card: 'title',
                  cell: ({ church, label }) =>
                    church?.can_open ? (
                      <RowLink to={`/church${searchWith('church', church._id)}`}>
                        {church.name}
                      </RowLink>
                    ) : (
                      label
                    ),
                },
                { title: t('church.gifts'), count: (row) => row.gift_count },
                {
                  title: t('church.period_before', { days: formatDateSpan(previous) }),
                  figure: true,
                  cell: (row) => formatMoney(row.previous_giving_minor, currency),
                },
                {
                  title: t('church.giving'),
                  amount: (row) => formatMoney(row.giving_minor, currency),
                },
                {
                  title: t('church.change'),
                  figure: true,
                  card: 'aside',
                  cell: (row) => (
                    <Change now={row.giving_minor} before={row.previous_giving_minor} />
                  ),
                },
              ]}
            />
          ))
        }
      </Loaded>
    </>
  );
}

function searchWith(name: string, value: string): string {
  const search = new URLSearchParams(location.search);
  search.set(name, value);
  return `?${search.toString()}`;
}
