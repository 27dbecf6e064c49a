import { Plus, UsersRound } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listGroups } from '#common/members/api/groups.ts';
import { Button } from '#src/components/button.tsx';
import { Page } from '#src/components/page.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { GroupDialog } from './group-dialog.tsx';

export function GroupsPage(): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const [adding, setAdding] = useState(false);
  const title = t('console.menu.groups');
  return (
    <Page title={title} wide>
      <ResourceList
        label={title}
        call={listGroups}
        searchLabel={t('history.search')}
        defaultSort="name"
        actions={
          can('Group:CanUpdate') && (
            <Button icon={Plus} onClick={() => setAdding(true)}>
              {t('outreach.groups.add')}
            </Button>
          )
        }
        empty={{
          icon: UsersRound,
          title: t('outreach.groups.empty'),
          text: t('outreach.groups.empty_text'),
        }}
        columns={[
          {
            title: t('outreach.name'),
            sort: 'name',
            card: 'title',
            cell: ({ _id, name }) => <RowLink to={`/admin/groups/${_id}`}>{name}</RowLink>,
          },
          {
            title: t('outreach.groups.description'),
            card: 'under',
            cell: (row) => row.description,
          },
          {
            title: t('outreach.church'),
            cell: ({ church }) => church?.name ?? t('outreach.groups.any_church'),
          },
          { title: t('outreach.groups.people'), count: (row) => row.member_count },
          {
            title: t('outreach.groups.added_at'),
            sort: 'created_at',
            card: 'hidden',
            cell: (row) => formatTime(row.created_at),
          },
        ]}
      />
      {adding && <GroupDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
