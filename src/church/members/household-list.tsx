import { House } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listHouseholds, type Household } from '#common/members/api/households.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Badge } from '#src/components/badge.tsx';
import { RowLink } from '#src/staff/data-table.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';

/** What tells a household from another of its name. */
export function describeHousehold({ member_names: names, member_count: all }: Household): string {
  return names.join(', ') + (all > names.length ? ` +${all - names.length}` : '');
}

export function HouseholdList(): ReactElement {
  const { t } = useTranslation();
  const { at, pathTo } = useChurch();
  return (
    <ResourceList
      label={t('roll.tab.households')}
      call={listHouseholds}
      scope={at}
      searchLabel={t('households.search')}
      empty={{ icon: House, title: t('roll.no_households'), text: t('households.none_text') }}
      columns={[
        {
          title: t('staff.name'),
          card: 'title',
          cell: ({ _id, name }) => <RowLink to={pathTo(`/roll/households/${_id}`)}>{name}</RowLink>,
        },
        { title: t('home.church.menu.roll'), card: 'under', cell: describeHousehold },
        {
          title: t('home.church.menu.statements'),
          card: 'aside',
          cell: (row) =>
            row.has_joint_statement && <Badge status="active" label={t('households.joint')} />,
        },
      ]}
    />
  );
}
