import { Pencil, Trash2, Users } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { removeRollGroup, renameRollGroup } from '#common/members/api/roll-ties.ts';
import type { RollSummary } from '#common/members/api/roll.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { DataTable, RowLink, type ColumnDef } from '#src/staff/data-table.tsx';
import { IconButton } from '#src/staff/icon-button.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';
import { RenameDialog } from './rename-dialog.tsx';
import { useRollSummary } from './roll-queries.ts';

type Group = RollSummary['groups'][number];

/** A group's row opens the roll with only its members. */
function useGroupColumns(
  onRename: (row: Group) => void,
  onRemove: (row: Group) => void,
): ColumnDef<Group>[] {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  return [
    {
      title: t('staff.name'),
      card: 'title',
      cell: (row) => <RowLink to={pathTo('/roll', { group_id: row._id })}>{row.name}</RowLink>,
    },
    { title: t('home.church.menu.roll'), count: (row) => row.member_count },
    {
      title: t('roll.edit'),
      figure: true,
      card: 'aside',
      cell: (row) => (
        <div className="-my-2 flex justify-end">
          <IconButton
            icon={Pencil}
            label={t('roll.rename', { name: row.name })}
            onClick={() => onRename(row)}
          />
          <IconButton
            icon={Trash2}
            label={t('roll.remove_group', { name: row.name })}
            onClick={() => onRemove(row)}
          />
        </div>
      ),
    },
  ];
}

export function GroupList(): ReactElement {
  const { t } = useTranslation();
  const runAction = useRunAction();
  const [renaming, setRenaming] = useState<Group>();
  const [removing, setRemoving] = useState<Group>();
  const columns = useGroupColumns(setRenaming, setRemoving);
  const remove = (id: string): void =>
    runAction({ call: removeRollGroup, params: { id } }, t('methods.removed'));
  return (
    <>
      <Loaded query={useRollSummary()}>
        {({ groups }) =>
          groups.length === 0 ? (
            <Hero icon={Users} title={t('roll.no_groups')} text={t('roll.no_groups_text')} />
          ) : (
            <DataTable label={t('importer.column.groups')} rows={groups} columns={columns} />
          )
        }
      </Loaded>
      {renaming && (
        <RenameDialog
          name={renaming.name}
          rename={(name, then) =>
            runMutation(
              { call: renameRollGroup, params: { id: renaming._id }, body: { name } },
              then,
            )
          }
          onClose={() => setRenaming(undefined)}
        />
      )}
      {removing && (
        <Confirm
          title={t('methods.remove_title', { name: removing.name })}
          text={t('roll.remove_group_text')}
          action={t('methods.remove')}
          onConfirm={() => remove(removing._id)}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </>
  );
}
