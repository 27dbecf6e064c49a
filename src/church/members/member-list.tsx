import { BookUser, UserPlus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { SEXES } from '#common/events/kinds.ts';
import { listRoll } from '#common/members/api/roll.ts';
import { ROLL_STATUSES } from '#common/members/roll.ts';
import { formatPhone } from '#common/platform/phone.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Button } from '#src/components/button.tsx';
import { choicesOf, namedChoices } from '#src/staff/choices.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { statusFilter, type Filter } from '#src/staff/filter-bar.tsx';
import { formatCount } from '#src/staff/format.ts';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { MemberDialog } from './member-dialog.tsx';
import { MemberBadge } from './member-labels.tsx';
import { useRollSummary } from './roll-queries.ts';

function useRollFilters(): Filter[] {
  const { t, i18n } = useTranslation();
  const groups = useRollSummary().data?.groups ?? [];
  const months = Array.from({ length: 12 }, (_, index) => ({
    value: String(index + 1),
    label: new Date(2000, index).toLocaleDateString(i18n.language, { month: 'long' }),
  }));
  return [
    statusFilter(t, ROLL_STATUSES, (value) => t(`roll.status.${value}`)),
    {
      name: 'group_id',
      label: t('roll.group'),
      choices: namedChoices(groups),
    },
    {
      name: 'sex',
      label: t('importer.column.sex'),
      choices: choicesOf(SEXES, (value) => t(`roll.sex.${value}`)),
    },
    { name: 'birth_month', label: t('roll.birthday_in'), choices: months },
    {
      name: 'has_account',
      label: t('roll.account'),
      choices: [
        { value: 'true', label: t('roll.linked') },
        { value: 'false', label: t('roll.no_account') },
      ],
    },
  ];
}

export function MemberList(): ReactElement {
  const { t } = useTranslation();
  const { at, pathTo } = useChurch();
  const [adding, setAdding] = useState(false);
  const active = useRollSummary().data?.active;
  return (
    <>
      <ResourceList
        label={t('home.church.menu.roll')}
        call={listRoll}
        scope={at}
        searchLabel={t('roll.search')}
        filters={useRollFilters()}
        defaultSort="name"
        exportable
        actions={
          <>
            <Button icon={UserPlus} onClick={() => setAdding(true)}>
              {t('roll.add')}
            </Button>
            {active !== undefined && (
              <span className="px-2 text-soft">
                {t('roll.active_count', { total: formatCount(active) })}
              </span>
            )}
          </>
        }
        empty={{ icon: BookUser, title: t('roll.none'), text: t('roll.none_text') }}
        columns={[
          {
            title: t('importer.column.name'),
            sort: 'name',
            card: 'title',
            cell: ({ _id, name }) => <RowLink to={pathTo(`/roll/${_id}`)}>{name}</RowLink>,
          },
          {
            title: t('roll.number'),
            sort: 'number',
            card: 'aside',
            cell: (member) => member.member_number,
          },
          {
            title: t('importer.column.phone'),
            card: 'under',
            cell: ({ phone }) =>
              phone && <span className="whitespace-nowrap">{formatPhone(phone)}</span>,
          },
          { title: t('importer.column.household'), card: 'under', cell: (each) => each.household },
          {
            title: t('importer.column.groups'),
            card: 'hidden',
            cell: ({ groups }) => groups.join(', '),
          },
          {
            title: t('roll.account'),
            card: 'hidden',
            cell: (member) => member.has_account && t('roll.linked'),
          },
          { status: ({ status }) => <MemberBadge status={status} /> },
        ]}
      />
      {adding && <MemberDialog onClose={() => setAdding(false)} />}
    </>
  );
}
