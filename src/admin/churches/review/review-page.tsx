import { Hourglass, Network, Users } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import {
  getAdminChurch,
  type AdminChurchDetail,
  type AdminChurchProfile,
} from '#common/churches/api/admin-churches.ts';
import { listChurchUsers } from '#common/identity/api/church-users.ts';
import { MAX_PAGE_SIZE } from '#common/platform/api/wire.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { Badge } from '#src/components/badge.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { InnerPage } from '#src/staff/inner-page.tsx';
import { InvitationBadge } from '#src/staff/invitation-badge.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { ApplicationPanel } from './application-panel.tsx';
import { PayoutAccountPanel, PayoutChangePanel } from './payout-panels.tsx';
import { ChurchProfilePanel } from './profile-panel.tsx';
import { ChurchSetupPanel } from './setup-panel.tsx';

function ChurchUsers({ id }: { id: string }): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const query = useStaffQuery({
    call: listChurchUsers,
    query: { church_id: id, limit: MAX_PAGE_SIZE },
  });
  return (
    <Loaded query={query}>
      {({ data }) => (
        <Rows title={t('tree.use.users')}>
          {data.map(({ _id, name, role, invitation, email, phone }) => (
            <Row
              key={_id}
              label={name}
              detail={[t(`church.role.${role}`), email ?? formatPhone(phone ?? '')].join(' · ')}
              end={invitation ? <InvitationBadge state={invitation} /> : undefined}
              to={can('User:CanView', _id) ? `/admin/users/${_id}` : undefined}
            />
          ))}
          {data.length === 0 && <Row label={t('account.none')} />}
        </Rows>
      )}
    </Loaded>
  );
}

function ListedChurch({
  church,
  profile,
}: {
  church: AdminChurchDetail;
  profile: AdminChurchProfile;
}): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const { _id: id, stage, setup, application, payout_change: change } = church;
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <div className="flex min-w-0 flex-col gap-4">
        {change?.status === 'pending' && <PayoutChangePanel id={id} change={change} />}
        {stage && setup && (
          <ChurchSetupPanel
            church={church}
            stage={stage}
            setup={setup}
            currency={profile.currency}
          />
        )}
        <ChurchProfilePanel church={church} profile={profile} />
        {application && <ApplicationPanel church={church} application={application} />}
      </div>
      <div className="flex min-w-0 flex-col gap-4">
        <PayoutAccountPanel church={church} />
        <Rows>
          {church.rival_count > 0 && (
            <Row
              icon={Hourglass}
              label={t('tree.claims', { total: church.rival_count })}
              to={`/admin/churches?status=pending&q=${church.code}`}
            />
          )}
          {can('User:CanView') && (
            <Row icon={Users} label={t('tree.members')} to={`/admin/churches/${id}/members`} />
          )}
          <Row icon={Network} label={t('tree.show_in_map')} to={`/admin/church-map?church=${id}`} />
        </Rows>
        {church.status === 'approved' && can('ChurchUser:CanView') && <ChurchUsers id={id} />}
      </div>
    </div>
  );
}

export function ReviewPage(): ReactElement {
  const { t } = useTranslation();
  const query = useStaffQuery({
    call: getAdminChurch,
    params: { id: useParams().id ?? '' },
    query: { exact: 'true' },
  });
  return (
    <InnerPage
      up={{ to: '/admin/churches', label: t('console.menu.churches') }}
      title={query.data?.name ?? t('home.church.title')}
      wide={query.data?.profile !== null}
    >
      <Loaded query={query}>
        {(church) => (
          <>
            <div aria-live="polite" className="flex">
              <Badge status={church.status} label={t(`approval.status.${church.status}`)} />
            </div>
            {church.profile ? (
              <ListedChurch church={church} profile={church.profile} />
            ) : (
              church.application && (
                <ApplicationPanel church={church} application={church.application} />
              )
            )}
          </>
        )}
      </Loaded>
    </InnerPage>
  );
}
