import { Church } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router-dom';
import { listAdminChurches, type AdminChurch } from '#common/churches/api/admin-churches.ts';
import { CHURCH_STATUSES, RUN_ACTIONS, SETUP_STAGES } from '#common/churches/churches.ts';
import { Badge } from '#src/components/badge.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { RowLink } from '#src/staff/data-table.tsx';
import { statusFilter } from '#src/staff/filter-bar.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import type { Selected } from '#src/staff/selection.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { levelChoices } from './church-labels.ts';
import { ChurchesFrame, SubtreeFilter } from './churches-frame.tsx';
import { RunButton } from './run-button.tsx';

function ChurchBadges({ church }: { church: AdminChurch }): ReactElement {
  const { t } = useTranslation();
  return (
    <span className="inline-flex flex-wrap gap-1 whitespace-nowrap max-md:flex-col max-md:items-end">
      <Badge status={church.status} label={t(`approval.status.${church.status}`)} />
      {church.payout_change_pending && (
        <Badge status="pending" label={t('approval.payout_change')} />
      )}
      {church.subaccount_verified === false && (
        <Badge status="attention" label={t('tree.not_verified')} />
      )}
    </span>
  );
}

export function AdminChurchesPage(): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const under = useSearchParams()[0].get('under') ?? undefined;
  const bulkActions = (selected: Selected): ReactElement[] =>
    RUN_ACTIONS.map((action) => (
      <RunButton
        key={action}
        label={t(`tree.action.${action}`)}
        order={{
          action,
          ...('ids' in selected ? selected : { filters: { ...selected.filters, under } }),
        }}
      />
    ));
  return (
    <ChurchesFrame>
      <ResourceList
        label={t('console.menu.churches')}
        call={listAdminChurches}
        scope={{ under }}
        searchLabel={t('churches.search')}
        defaultSort="-since"
        exportable
        actions={under && <SubtreeFilter id={under} whole="/admin/churches" />}
        selectable={
          can('Church:CanApprove') ? { nameOf: (row) => row.name, actions: bulkActions } : undefined
        }
        filters={[
          statusFilter(t, CHURCH_STATUSES, (value) => t(`approval.status.${value}`)),
          { name: 'level', label: t('onboarding.level'), choices: levelChoices(t) },
          {
            name: 'stage',
            label: t('tree.setup'),
            choices: choicesOf(SETUP_STAGES, (value) => t(`tree.stage.${value}`)),
          },
          {
            name: 'payout_change_pending',
            label: t('approval.payout_change'),
            choices: [{ value: 'true', label: t('approval.status.pending') }],
          },
          {
            name: 'subaccount_verified',
            label: t('tree.subaccount'),
            choices: [
              { value: 'true', label: t('tree.verified') },
              { value: 'false', label: t('tree.not_verified') },
            ],
          },
        ]}
        empty={{ icon: Church, title: t('approval.none'), text: t('approval.none_text') }}
        columns={[
          {
            title: t('home.church.title'),
            card: 'title',
            sort: 'name',
            cell: (row) => <RowLink to={`/admin/churches/${row._id}`}>{row.name}</RowLink>,
          },
          {
            title: t('onboarding.level'),
            card: 'under',
            sort: 'level',
            cell: (row) => t(`staff.level.${row.level}`),
          },
          { title: t('onboarding.under'), cell: (row) => row.parent_name },
          { title: t('importer.column.code'), sort: 'code', cell: (row) => row.code },
          { title: t('tree.setup'), cell: ({ stage }) => stage && t(`tree.stage.${stage}`) },
          {
            title: t('tree.since'),
            card: 'hidden',
            sort: 'since',
            figure: true,
            cell: (row) => formatTime(row.since).slice(0, 10),
          },
          {
            title: t('history.status'),
            card: 'aside',
            sort: 'status',
            cell: (row) => <ChurchBadges church={row} />,
          },
        ]}
      />
    </ChurchesFrame>
  );
}
