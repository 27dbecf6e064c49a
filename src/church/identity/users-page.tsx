import { UserPlus, Users } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { CHURCH_ROLES } from '#common/churches/churches.ts';
import { listChurchUsers, type ChurchUser } from '#common/identity/api/church-users.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { ChurchPage } from '#src/church/church-page.tsx';
import { useChurch } from '#src/church/church-scope.tsx';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { choicesOf } from '#src/staff/choices.ts';
import { RowButton } from '#src/staff/data-table.tsx';
import { InvitationBadge } from '#src/staff/invitation-badge.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { InviteDialog, UserDialog } from './user-dialogs.tsx';

const TONES_BY_STATUS = { invited: 'pending', active: 'active', deactivated: 'revoked' };

export function UsersPage(): ReactElement {
  const { t } = useTranslation();
  const [open, setOpen] = useState<ChurchUser | 'invitation'>();
  const close = (): void => setOpen(undefined);
  const title = t('home.church.menu.users');
  return (
    <ChurchPage title={title} needs="manage_users">
      <ResourceList
        label={title}
        call={listChurchUsers}
        scope={useChurch().at}
        searchLabel={t('history.search')}
        filters={[
          {
            name: 'role',
            label: t('staff.role'),
            choices: choicesOf(CHURCH_ROLES, (value) => t(`church.role.${value}`)),
          },
        ]}
        defaultSort="name"
        exportable
        actions={
          <Button icon={UserPlus} onClick={() => setOpen('invitation')}>
            {t('church.invite')}
          </Button>
        }
        empty={{ icon: Users, title: t('church.no_users'), text: t('church.no_users_text') }}
        columns={[
          {
            title: t('staff.name'),
            sort: 'name',
            card: 'title',
            cell: (user) =>
              user.is_self ? (
                t('church.you', { name: user.name })
              ) : (
                <RowButton onClick={() => setOpen(user)}>{user.name}</RowButton>
              ),
          },
          { title: t('staff.role'), cell: (user) => t(`church.role.${user.role}`) },
          { title: t('auth.email'), cell: (user) => user.email },
          { title: t('auth.phone'), cell: ({ phone }) => phone && maskPhone(phone) },
          {
            title: t('mfa.title'),
            card: 'hidden',
            cell: (user) => (user.invitation ? null : t(user.mfa ? 'mfa.on' : 'mfa.off')),
          },
          {
            status: ({ status, invitation }) =>
              invitation ? (
                <InvitationBadge state={invitation} />
              ) : (
                <Badge status={TONES_BY_STATUS[status]} label={t(`church.user_status.${status}`)} />
              ),
          },
        ]}
      />
      {open === 'invitation' ? (
        <InviteDialog onClose={close} />
      ) : (
        open && <UserDialog user={open} onClose={close} />
      )}
    </ChurchPage>
  );
}
