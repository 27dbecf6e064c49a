import { House, LockKeyhole } from 'lucide-react';
import { Fragment, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import { getRollMember, type RollMemberPage } from '#common/members/api/roll.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { RecordPage } from '#src/staff/inner-page.tsx';
import { Panel } from '#src/staff/panel.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { MemberActions } from './member-actions.tsx';
import { MemberGifts } from './member-gifts.tsx';
import { MemberBadge, memberFacts } from './member-labels.tsx';
import { MemberTitheCard } from './member-tithe-card.tsx';
import { MergedRecords } from './merged-records.tsx';
import { MemberWallets } from './remembered-wallets.tsx';

/** They have a contact that giving could be sent to, if a link had something to ask them. */
function lacksSecondFact(member: RollMemberPage): boolean {
  const hasContact = Boolean(member.phone ?? member.other_phone ?? member.email);
  const hasProof = member.has_account || Boolean(member.member_number ?? member.born_on);
  return member.status === 'active' && hasContact && !hasProof;
}

function MemberDetailsPanels({ member }: { member: RollMemberPage }): ReactElement {
  const { t } = useTranslation();
  const { church, pathTo } = useChurch();
  const { housemates, merged } = member;
  return (
    <div className="grid items-start gap-4 lg:grid-cols-2">
      <Panel title={t('roll.details')}>
        <Facts
          rows={[
            [t('history.status'), <MemberBadge key="status" status={member.status} />],
            ...memberFacts(t, member),
            [t('importer.column.groups'), member.groups.join(', ')],
            [t('roll.account'), t(member.has_account ? 'roll.linked' : 'roll.no_account')],
            [t('roll.came_from'), member.transferred_from?.name],
          ]}
        />
      </Panel>
      <div className="flex min-w-0 flex-col gap-4 empty:hidden">
        {member.household_id !== null && (
          <Rows title={t('importer.column.household')}>
            <Row
              icon={House}
              label={member.household ?? ''}
              detail={t(
                member.has_joint_statement ? 'households.is_joint' : 'households.is_personal',
              )}
              to={pathTo(`/roll/households/${member.household_id}`)}
            />
            {housemates.map(({ _id, name }) => (
              <Row key={_id} label={name} to={pathTo(`/roll/${_id}`)} />
            ))}
          </Rows>
        )}
        {church.permissions.view_givers && <MemberWallets id={member._id} />}
        {merged.length > 0 && <MergedRecords member={member} />}
      </div>
    </div>
  );
}

export function MemberPage(): ReactElement {
  const { t } = useTranslation();
  const { church, pathTo } = useChurch();
  const query = useStaffQuery({ call: getRollMember, params: { id: useParams().id ?? '' } });
  return (
    <RecordPage
      query={query}
      titleOf={(member) => member.name}
      up={{ to: pathTo('/roll'), label: t('home.church.menu.roll') }}
    >
      {(member) => (
        <Fragment key={member._id}>
          {church.permissions.manage_roll && <MemberActions member={member} />}
          {lacksSecondFact(member) && (
            <Notice tone="neutral" icon={LockKeyhole}>
              {t('households.no_fact')}
            </Notice>
          )}
          <MemberDetailsPanels member={member} />
          {church.permissions.view_givers && <MemberTitheCard id={member._id} />}
          {church.permissions.view_givers && <MemberGifts member={member} />}
        </Fragment>
      )}
    </RecordPage>
  );
}
