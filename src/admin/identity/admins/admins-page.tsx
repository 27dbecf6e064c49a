import { ShieldUser, UserPlus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listAdminRoles, listAdmins } from '#common/identity/api/admin-users.ts';
import { nameIn } from '#common/platform/languages.ts';
import {
  accountColumns,
  accountStatusFilter,
  rolesLabel,
} from '#src/admin/identity/users/account-labels.tsx';
import { Button } from '#src/components/button.tsx';
import { Page } from '#src/components/page.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { InviteAdminDialog } from './invite-dialog.tsx';

export function AdminsPage(): ReactElement {
  const { t, i18n } = useTranslation();
  const can = useCan();
  const [inviting, setInviting] = useState(false);
  const roles = useStaffQuery({ call: listAdminRoles }).data?.data ?? [];
  const title = t('console.menu.admins');
  return (
    <Page title={title} wide>
      <ResourceList
        label={title}
        call={listAdmins}
        searchLabel={t('people.search')}
        filters={[
          {
            name: 'role',
            label: t('access.one.roles'),
            choices: roles.map((role) => ({
              value: role.key,
              label: nameIn(role.names, i18n.language),
            })),
          },
          accountStatusFilter(t),
        ]}
        defaultSort="name"
        actions={
          can('Admin:CanCreate') && (
            <Button icon={UserPlus} onClick={() => setInviting(true)}>
              {t('people.invite')}
            </Button>
          )
        }
        empty={{ icon: ShieldUser, title: t('people.none'), text: t('people.invite_text') }}
        columns={accountColumns(t, 'admins', [
          { title: t('people.roles'), cell: (row) => rolesLabel(row.roles, i18n.language) },
          { title: t('mfa.title'), cell: (row) => t(row.mfa_method ? 'mfa.on' : 'mfa.off') },
        ])}
      />
      {inviting && <InviteAdminDialog onClose={() => setInviting(false)} />}
    </Page>
  );
}
