import { Users } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listUsers } from '#common/identity/api/admin-users.ts';
import { listPublicGroups } from '#common/members/api/groups.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { Page } from '#src/components/page.tsx';
import { namedChoices } from '#src/staff/choices.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { accountColumns, accountStatusFilter, typeFilter } from './account-labels.tsx';

export function UsersPage(): ReactElement {
  const { t } = useTranslation();
  const title = t('console.menu.users');
  const asking = useCan()('Group:CanView')
    ? ({ call: listPublicGroups, query: { limit: MAX_PAGE_SIZE } } as const)
    : null;
  const groups = useStaffQuery(asking).data?.data ?? [];
  const byGroup = {
    name: 'group_id',
    label: t('people.group'),
    choices: namedChoices(groups),
  };
  return (
    <Page title={title} wide>
      <ResourceList
        label={title}
        call={listUsers}
        searchLabel={t('people.search')}
        filters={[typeFilter(t), accountStatusFilter(t), 'church', ...(asking ? [byGroup] : [])]}
        defaultSort="-date"
        exportable
        empty={{ icon: Users, title: t('people.none'), text: t('people.none_text') }}
        columns={accountColumns(t, 'users', [
          { title: t('auth.phone'), cell: ({ phone }) => phone && maskPhone(phone) },
          { title: t('people.type'), cell: (row) => t(`people.types.${row.user_type}`) },
          {
            title: t('home.church.title'),
            cell: (row) => (row.church ?? row.roles[0]?.church)?.name,
          },
        ])}
      />
    </Page>
  );
}
