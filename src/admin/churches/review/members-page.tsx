import { Users } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import { listChurchMembers } from '#common/churches/api/church-members.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { Badge } from '#src/components/badge.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { ChurchesFrame, SubtreeFilter } from './churches-frame.tsx';

export function ChurchMembersPage(): ReactElement {
  const { t } = useTranslation();
  const churchId = useParams().id;
  return (
    <ChurchesFrame>
      <ResourceList
        label={t('tree.members')}
        call={listChurchMembers}
        scope={{ church_id: churchId }}
        searchLabel={t('tree.search_members')}
        defaultSort="-since"
        exportable
        actions={churchId && <SubtreeFilter id={churchId} whole="/admin/churches/members" />}
        filters={[
          {
            name: 'has_account',
            label: t('tree.account'),
            choices: [
              { value: 'true', label: t('tree.has_account') },
              { value: 'false', label: t('tree.roll_only') },
            ],
          },
        ]}
        empty={{ icon: Users, title: t('tree.no_members'), text: t('tree.no_members_text') }}
        columns={[
          {
            title: t('importer.column.name'),
            card: 'title',
            sort: 'name',
            cell: ({ name, account_id: id }) =>
              id ? <RowLink to={`/admin/users/${id}`}>{name}</RowLink> : name,
          },
          { title: t('home.church.title'), card: 'under', cell: (row) => row.church_name },
          { title: t('tree.member_number'), cell: (row) => row.member_number },
          { title: t('auth.phone'), cell: ({ phone }) => phone && formatPhone(phone) },
          { title: t('auth.email'), cell: (row) => row.email },
          {
            title: t('tree.since'),
            card: 'hidden',
            sort: 'since',
            figure: true,
            cell: (row) => formatTime(row.since).slice(0, 10),
          },
          {
            title: t('tree.account'),
            card: 'aside',
            cell: ({ account_id: id }) => (
              <Badge
                status={id ? 'active' : 'draft'}
                label={t(id ? 'tree.has_account' : 'tree.roll_only')}
              />
            ),
          },
        ]}
      />
    </ChurchesFrame>
  );
}
