import { Scale } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listAllDisputes } from '#common/console/api/admin-money.ts';
import { listDisputes } from '#common/giving/api/church-transactions.ts';
import type { DisputeStatus } from '#common/payments/api/refunds.ts';
import { formatInstant } from '#common/platform/days.ts';
import { HOUR_MS } from '#common/platform/durations.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { statusFilter } from '#src/staff/filter-bar.tsx';
import { RowLink } from '../data-table.tsx';
import { ResourceList } from '../resource-list.tsx';
import { DisputeBadge } from './gift-events.tsx';
import { useMoneyScope } from './money-scope.ts';

const STATUSES: DisputeStatus[] = ['open', 'won', 'lost', 'closed'];

export function DisputeList(): ReactElement {
  const { t, i18n } = useTranslation();
  const { api, at, pathTo, manyChurches, timeZone, churchFilter } = useMoneyScope();
  const title = t('home.church.menu.disputes');
  const when = (instant: string): string => formatInstant(new Date(instant), timeZone);
  const timeLeft = (dueAt: string): string => {
    const hours = Math.trunc((Date.parse(dueAt) - Date.parse(openedAt)) / HOUR_MS);
    return new Intl.RelativeTimeFormat(i18n.language).format(hours, 'hour');
  };
  const [openedAt] = useState(() => new Date().toISOString());
  return (
    <ResourceList
      label={title}
      call={{ church: listDisputes, admin: listAllDisputes }[api]}
      scope={at}
      filters={[
        ...churchFilter,
        statusFilter(t, STATUSES, (value) => t(`church.dispute_status.${value}`)),
      ]}
      empty={{ icon: Scale, title: t('church.no_disputes'), text: t('church.no_disputes_text') }}
      columns={[
        {
          title: t('gift.reference'),
          card: 'title',
          cell: (row) =>
            row.event ? (
              <span className="text-sm">{`${row.reference} · ${row.event.name}`}</span>
            ) : (
              <RowLink to={pathTo(`/transactions/${row.gift_id}`)}>
                <span className="text-xs md:text-sm">{row.reference}</span>
              </RowLink>
            ),
        },
        manyChurches && {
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
        { title: t('give.amount'), amount: (row) => formatMoney(row.amount_minor, row.currency) },
        { status: (row) => <DisputeBadge status={row.status} /> },
      ]}
    />
  );
}
