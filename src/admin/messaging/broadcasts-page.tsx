import { MessageSquareText, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listBroadcasts } from '#common/messaging/api/broadcasts.ts';
import { BROADCAST_STATUSES } from '#common/messaging/outreach.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { statusFilter } from '#src/staff/filter-bar.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { audienceName, BroadcastBadge, MessagesPage } from './broadcast-parts.tsx';

export function BroadcastsPage(): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  return (
    <MessagesPage>
      <ResourceList
        label={t('outreach.sms.title')}
        call={listBroadcasts}
        searchLabel={t('history.search')}
        filters={[
          statusFilter(t, BROADCAST_STATUSES, (value) => t(`outreach.sms.status.${value}`)),
        ]}
        defaultSort="-created_at"
        actions={
          can('Message:CanCreate') && (
            <ButtonLink to="/admin/messages/new" icon={Plus}>
              {t('outreach.sms.new')}
            </ButtonLink>
          )
        }
        empty={{
          icon: MessageSquareText,
          title: t('outreach.sms.empty'),
          text: t('outreach.sms.empty_text'),
        }}
        columns={[
          {
            title: t('support.message'),
            card: 'title',
            cell: ({ _id, message }) => (
              <RowLink to={`/admin/messages/${_id}`}>
                <span className="line-clamp-2 max-w-md wrap-anywhere">{message}</span>
              </RowLink>
            ),
          },
          { title: t('outreach.sms.to'), card: 'under', cell: (row) => audienceName(t, row) },
          { title: t('outreach.sms.recipients'), count: (row) => row.recipients },
          { title: t('outreach.result.delivered'), count: (row) => row.counts.delivered },
          { title: t('outreach.sms.sent_by'), card: 'hidden', cell: (row) => row.sent_by },
          {
            title: t('outreach.sms.sent_at'),
            sort: 'created_at',
            cell: (row) => formatTime(row.created_at),
          },
          { status: (row) => <BroadcastBadge broadcast={row} /> },
        ]}
      />
    </MessagesPage>
  );
}
