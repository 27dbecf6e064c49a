import { LifeBuoy } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listAllTickets } from '#common/console/api/support.ts';
import { TICKET_STATUSES } from '#common/console/support.ts';
import { Page } from '#src/components/page.tsx';
import { TicketBadge } from '#src/features/console/support/conversation.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { statusFilter } from '#src/staff/filter-bar.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';

export function InboxPage(): ReactElement {
  const { t } = useTranslation();
  const title = t('console.menu.support');
  return (
    <Page title={title} wide>
      <ResourceList
        label={title}
        call={listAllTickets}
        searchLabel={t('outreach.inbox.search')}
        filters={[statusFilter(t, TICKET_STATUSES, (value) => t(`support.status.${value}`))]}
        defaultSort="-updated_at"
        empty={{ icon: LifeBuoy, title: t('support.empty'), text: t('support.empty_text') }}
        columns={[
          {
            title: t('support.subject'),
            sort: 'subject',
            card: 'title',
            cell: ({ _id, subject }) => <RowLink to={`/admin/support/${_id}`}>{subject}</RowLink>,
          },
          { title: t('outreach.inbox.asker'), card: 'under', cell: (row) => row.opened_by },
          { title: t('outreach.church'), cell: ({ asker }) => asker.church_name },
          {
            title: t('outreach.inbox.messages'),
            figure: true,
            card: 'hidden',
            cell: (row) => row.message_count,
          },
          {
            title: t('outreach.inbox.opened'),
            sort: 'created_at',
            card: 'hidden',
            cell: (row) => formatTime(row.created_at),
          },
          {
            title: t('outreach.changed_at'),
            sort: 'updated_at',
            cell: (row) => formatTime(row.updated_at),
          },
          { status: ({ status }) => <TicketBadge status={status} /> },
        ]}
      />
    </Page>
  );
}
