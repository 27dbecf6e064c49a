import { Church } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { listAdminChurches } from '#common/api/admin-churches.ts';
import { Badge } from '#src/components/badge.tsx';
import { Page } from '#src/components/page.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';

const STATUSES = ['pending', 'declined', 'approved', 'unclaimed'] as const;

export function AdminChurchesPage(): ReactElement {
  const { t } = useTranslation();
  const title = t('home.admin.churches');
  return (
    <Page title={title} wide>
      <ResourceList<typeof listAdminChurches>
        label={title}
        path="admin/churches"
        searchLabel={t('history.search')}
        filters={[
          {
            name: 'status',
            label: t('history.status'),
            choices: STATUSES.map((value) => ({ value, label: t(`approval.status.${value}`) })),
          },
          {
            name: 'payout_change_pending',
            label: t('approval.payout_change'),
            choices: [{ value: 'true', label: t('approval.status.pending') }],
          },
        ]}
        empty={{ icon: Church, title: t('approval.none'), text: t('approval.none_text') }}
        columns={[
          {
            title: t('home.church.title'),
            card: 'title',
            cell: (row) => <RowLink to={`/admin/churches/${row._id}`}>{row.name}</RowLink>,
          },
          { title: t('onboarding.level'), cell: (row) => t(`staff.level.${row.level}`) },
          { title: t('onboarding.under'), cell: (row) => row.parent_name },
          { title: t('home.church.code'), cell: (row) => row.code },
          { title: t('gift.date'), cell: (row) => formatTime(row.since) },
          {
            title: t('history.status'),
            card: 'aside',
            cell: ({ status, payout_change_pending: changing }) => (
              <Badge
                status={changing ? 'pending' : status}
                label={t(changing ? 'approval.payout_change' : `approval.status.${status}`)}
              />
            ),
          },
        ]}
      />
    </Page>
  );
}
