import { Scale } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { listDisputes } from '#common/api/church-transactions.ts';
import { formatInstant } from '#common/days.ts';
import { HOUR_MS } from '#common/durations.ts';
import { formatMoney } from '#common/money/format-money.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { ChurchPage } from '../church-page.tsx';
import { useChurch } from '../church-scope.tsx';
import { DisputeBadge } from './gift-events.tsx';

export function DisputesPage(): ReactElement {
  const { t, i18n } = useTranslation();
  const { church, at, pathTo } = useChurch();
  const title = t('home.church.menu.disputes');
  const when = (instant: string): string => formatInstant(new Date(instant), church.time_zone);
  const timeLeft = (dueAt: string): string => {
    const hours = Math.trunc((Date.parse(dueAt) - Date.parse(openedAt)) / HOUR_MS);
    return new Intl.RelativeTimeFormat(i18n.language).format(hours, 'hour');
  };
  const [openedAt] = useState(() => new Date().toISOString());
  return (
    <ChurchPage title={title} needs="view_transactions">
      <p className="max-w-3xl text-sm text-soft">
        {t('church.disputes_text')}{' '}
        <Link to="/support/new" className="font-semibold text-accent underline">
          {t('church.write_to_support')}
        </Link>
      </p>
      <ResourceList<typeof listDisputes>
        label={title}
        path="church/disputes"
        scope={at}
        empty={{ icon: Scale, title: t('church.no_disputes'), text: t('church.no_disputes_text') }}
        columns={[
          {
            title: t('gift.reference'),
            card: 'title',
            cell: (row) => (
              <RowLink to={pathTo(`/transactions/${row.gift_id}`)}>
                <span className="text-sm">{row.reference}</span>
              </RowLink>
            ),
          },
          church.level !== 'assembly' && {
            title: t('home.church.title'),
            cell: (row) => row.church.name,
          },
          { title: t('church.opened'), cell: (row) => when(row.opened_at) },
          {
            title: t('church.deadline'),
            cell: ({ status, due_at: dueAt }) =>
              status === 'open' &&
              dueAt !== null && (
                <strong className="text-bad">{`${when(dueAt)} (${timeLeft(dueAt)})`}</strong>
              ),
          },
          {
            title: t('give.amount'),
            figure: true,
            card: 'aside',
            cell: (row) => formatMoney(row.amount_minor, row.currency),
          },
          {
            title: t('history.status'),
            card: 'aside',
            cell: (row) => <DisputeBadge status={row.status} />,
          },
        ]}
      />
    </ChurchPage>
  );
}
