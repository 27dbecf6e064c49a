import { House, Pencil, Trash2, Users } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type {
  listHouseholds,
  removeRollGroup,
  renameHousehold,
  renameRollGroup,
  Household,
} from '#common/api/roll-ties.ts';
import { MAX_NAME_LENGTH } from '#common/gifts.ts';
import { Confirm } from '#src/components/confirm.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { needed } from '#src/features/auth/check-fields.ts';
import { attempt, useReport } from '#src/lib/attempt.ts';
import { useForm } from '#src/lib/use-form.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { DataTable, RowLink, type Column } from '#src/staff/data-table.tsx';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { formatCount } from '#src/staff/format-count.ts';
import { IconButton } from '#src/staff/icon-button.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { useSaved } from '#src/staff/use-saved.ts';
import { useChurch } from '../church-scope.tsx';
import { useRollSummary } from './use-roll-summary.ts';

function RenameDialog({
  name,
  rename,
  onClose,
}: {
  name: string;
  rename: (name: string, then: () => void) => Promise<Failure | undefined>;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const { field, frame } = useForm(
    { name },
    {
      check: (typed) => ({ name: needed(t, typed.name) }),
      send: (typed) => rename(typed.name, saved(t('staff.saved'))),
    },
  );
  return (
    <FormDialog
      {...frame}
      title={t('roll.rename', { name })}
      action={t('account.save')}
      onClose={onClose}
    >
      <TextField {...field('name')} label={t('staff.name')} maxLength={MAX_NAME_LENGTH} />
    </FormDialog>
  );
}

/** A household's or a group's row, which opens the roll with only its members. */
function useGatheringColumns(
  filterOf: (row: Household) => Record<string, string>,
  onRename: (row: Household) => void,
  onRemove?: (row: Household) => void,
): Column<Household>[] {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  return [
    {
      title: t('staff.name'),
      card: 'title',
      cell: (row) => <RowLink to={pathTo('/roll', filterOf(row))}>{row.name}</RowLink>,
    },
    {
      title: t('home.church.menu.roll'),
      figure: true,
      cell: (row) => formatCount(row.member_count),
    },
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
          {onRemove && (
            <IconButton
              icon={Trash2}
              label={t('roll.remove_group', { name: row.name })}
              onClick={() => onRemove(row)}
            />
          )}
        </div>
      ),
    },
  ];
}

export function HouseholdList(): ReactElement {
  const { t } = useTranslation();
  const { at } = useChurch();
  const [renaming, setRenaming] = useState<Household>();
  return (
    <>
      <ResourceList<typeof listHouseholds>
        label={t('roll.tab.households')}
        path="church/roll/households"
        scope={at}
        searchLabel={t('history.search')}
        empty={{ icon: House, title: t('roll.no_households'), text: t('roll.household_hint') }}
        columns={useGatheringColumns(({ name }) => ({ household: name }), setRenaming)}
      />
      {renaming && (
        <RenameDialog
          name={renaming.name}
          rename={(name, then) =>
            attempt<typeof renameHousehold>(
              {
                method: 'PUT',
                path: 'church/roll/households',
                body: { ...at, household: renaming.name, name },
              },
              then,
            )
          }
          onClose={() => setRenaming(undefined)}
        />
      )}
    </>
  );
}

export function GroupList(): ReactElement {
  const { t } = useTranslation();
  const [report, saved] = [useReport(), useSaved()];
  const [renaming, setRenaming] = useState<Household>();
  const [removing, setRemoving] = useState<Household>();
  const columns = useGatheringColumns(({ _id }) => ({ group_id: _id }), setRenaming, setRemoving);
  const path = 'church/roll/groups/:id';
  const remove = (id: string): void =>
    report(
      attempt<typeof removeRollGroup>(
        { method: 'DELETE', path, params: { id } },
        saved(t('methods.removed')),
      ),
    );
  return (
    <>
      <Loaded query={useRollSummary()}>
        {({ groups }) =>
          groups.length === 0 ? (
            <Hero
              tone="neutral"
              icon={Users}
              title={t('roll.no_groups')}
              text={t('roll.no_groups_text')}
            />
          ) : (
            <DataTable label={t('importer.column.groups')} rows={groups} columns={columns} />
          )
        }
      </Loaded>
      {renaming && (
        <RenameDialog
          name={renaming.name}
          rename={(name, then) =>
            attempt<typeof renameRollGroup>(
              { method: 'PUT', path, params: { id: renaming._id }, body: { name } },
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
