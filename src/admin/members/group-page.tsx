import { MessageSquareText, Pencil, Trash2, UserPlus, UsersRound } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useNavigate, useParams } from 'react-router-dom';
import {
  getGroup,
  listGroupMembers,
  removeGroup,
  removeGroupMember,
  type Group,
  type GroupPerson,
} from '#common/members/api/groups.ts';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { formatCount, joinDetails } from '#src/staff/format.ts';
import { RecordPage } from '#src/staff/inner-page.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { AddPeopleDialog } from './add-people-dialog.tsx';
import { GroupDialog } from './group-dialog.tsx';

function Members({ group }: { group: Group }): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const runAction = useRunAction();
  const [leaving, setLeaving] = useState<GroupPerson>();
  const id = group._id;
  const takeOut = (person_id: string): void =>
    runAction({ call: removeGroupMember, params: { id, person_id } }, t('outreach.removed'));
  return (
    <>
      <ResourceList
        label={t('outreach.groups.people')}
        call={listGroupMembers}
        params={{ id }}
        searchLabel={t('history.search')}
        defaultSort="name"
        exportable
        empty={{
          icon: UsersRound,
          title: t('outreach.groups.no_people'),
          text: t('outreach.groups.no_people_text'),
        }}
        columns={[
          {
            title: t('outreach.name'),
            sort: 'name',
            card: 'title',
            cell: ({ account_id, name }) =>
              account_id && can('User:CanView', account_id) ? (
                <Link to={`/admin/users/${account_id}`} className="font-medium text-accent">
                  {name}
                </Link>
              ) : (
                name
              ),
          },
          { title: t('outreach.church'), card: 'under', cell: (row) => row.church_name },
          {
            title: t('auth.phone'),
            card: 'under',
            cell: (row) => row.phone ?? t('outreach.groups.no_number'),
          },
          can('Group:CanUpdate', id) && {
            title: t('outreach.actions'),
            figure: true,
            card: 'aside',
            cell: (person) => (
              <button
                type="button"
                aria-label={t('outreach.groups.take_out_named', { name: person.name })}
                className="min-h-6 font-medium text-bad max-md:min-h-11"
                onClick={() => setLeaving(person)}
              >
                {t('outreach.remove')}
              </button>
            ),
          },
        ]}
      />
      {leaving && (
        <Confirm
          title={t('outreach.groups.take_out_named', { name: leaving.name })}
          text={t('outreach.groups.take_out_text', { group: group.name })}
          action={t('outreach.remove')}
          onConfirm={() => takeOut(leaving._id)}
          onClose={() => setLeaving(undefined)}
        />
      )}
    </>
  );
}

function Actions({ group }: { group: Group }): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const runAction = useRunAction();
  const navigate = useNavigate();
  const [open, setOpen] = useState<'people' | 'edit' | 'remove'>();
  const close = (): void => setOpen(undefined);
  const id = group._id;
  const mayChange = can('Group:CanUpdate', id);
  const remove = (): void =>
    runAction({ call: removeGroup, params: { id } }, t('outreach.removed'), () =>
      navigate('/admin/groups'),
    );
  return (
    <>
      <div className="flex flex-wrap gap-2 text-sm empty:hidden max-sm:*:grow">
        {mayChange && (
          <Button icon={UserPlus} onClick={() => setOpen('people')}>
            {t('outreach.groups.add_people')}
          </Button>
        )}
        {can('Message:CanCreate') && (
          <ButtonLink to={`/admin/messages/new?group_id=${id}`} icon={MessageSquareText}>
            {t('outreach.sms.new')}
          </ButtonLink>
        )}
        {can('User:CanView') && (
          <ButtonLink to={`/admin/users?group_id=${id}`}>
            {t('outreach.groups.its_users')}
          </ButtonLink>
        )}
        {mayChange && (
          <>
            <Button icon={Pencil} onClick={() => setOpen('edit')}>
              {t('outreach.groups.edit')}
            </Button>
            <Button look="danger" icon={Trash2} onClick={() => setOpen('remove')}>
              {t('outreach.groups.remove')}
            </Button>
          </>
        )}
      </div>
      {open === 'people' && <AddPeopleDialog group={group} onClose={close} />}
      {open === 'edit' && <GroupDialog group={group} onClose={close} />}
      {open === 'remove' && (
        <Confirm
          title={t('outreach.remove_named', { name: group.name })}
          text={t('outreach.groups.remove_text', { total: formatCount(group.member_count) })}
          action={t('outreach.remove')}
          onConfirm={remove}
          onClose={close}
        />
      )}
    </>
  );
}

export function GroupPage(): ReactElement {
  const { t } = useTranslation();
  const { id = '' } = useParams();
  const query = useStaffQuery({ call: getGroup, params: { id } });
  return (
    <RecordPage
      query={query}
      titleOf={(group) => group.name}
      up={{ to: '/admin/groups', label: t('console.menu.groups') }}
    >
      {(group) => (
        <>
          <p className="-mt-3 text-soft">
            {joinDetails(group.church?.name ?? t('outreach.groups.any_church'), group.description)}
          </p>
          <Actions group={group} />
          <Members group={group} />
        </>
      )}
    </RecordPage>
  );
}
