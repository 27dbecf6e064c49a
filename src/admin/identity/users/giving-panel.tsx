import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { getUserGiving } from '#common/identity/api/admin-users.ts';
import { formatDay } from '#common/platform/days.ts';
import { nameIn } from '#common/platform/languages.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Badge } from '#src/components/badge.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { DataTable, RowLink } from '#src/staff/data-table.tsx';
import { formatCount } from '#src/staff/format.ts';
import { Stat } from '#src/staff/panel.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';

export function GivingPanel({ id }: { id: string }): ReactElement {
  const { t, i18n } = useTranslation();
  const query = useStaffQuery({ call: getUserGiving, params: { id } });
  return (
    <section className="flex min-w-0 flex-col gap-3 lg:col-span-3">
      <div>
        <h2 className="font-semibold">{t('people.giving')}</h2>
        <p className="text-sm text-soft">
          {t(query.data?.recent.length === 0 ? 'people.no_giving' : 'people.giving_note')}
        </p>
      </div>
      <Loaded query={query}>
        {({ years, recent }) =>
          recent.length > 0 && (
            <>
              <ul className="grid grid-cols-2 gap-2 lg:gap-4">
                {years.map(({ year, currency, given_minor, gift_count }) => (
                  <Stat
                    key={`${year}${currency}`}
                    label={t('home.given_in', { year })}
                    figure={formatMoney(given_minor, currency)}
                  >
                    {t('people.gift_count', { total: formatCount(gift_count) })}
                  </Stat>
                ))}
              </ul>
              <DataTable
                label={t('people.latest_gifts')}
                rows={recent}
                columns={[
                  {
                    title: t('gift.date'),
                    card: 'title',
                    cell: (gift) => (
                      <RowLink to={`/admin/transactions/${gift._id}`}>
                        {formatDay(gift.gift_day)}
                      </RowLink>
                    ),
                  },
                  {
                    title: t('give.offering_type'),
                    card: 'under',
                    cell: (gift) =>
                      gift.offering_types.map((names) => nameIn(names, i18n.language)).join(', '),
                  },
                  {
                    title: t('home.church.title'),
                    card: 'under',
                    cell: (gift) => gift.church_name,
                  },
                  {
                    title: t('church.giving'),
                    amount: (gift) => (
                      <>
                        {gift.refunded_minor > 0 && (
                          <Badge
                            status="refunded"
                            label={t(
                              gift.given_minor > 0 ? 'history.partly_refunded' : 'church.refunded',
                            )}
                          />
                        )}{' '}
                        {formatMoney(gift.given_minor, gift.currency)}
                      </>
                    ),
                  },
                ]}
              />
            </>
          )
        }
      </Loaded>
    </section>
  );
}
