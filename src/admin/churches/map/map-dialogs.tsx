import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { moveChurch } from '#common/churches/api/admin-churches.ts';
import {
  addMapEntry,
  editMapEntry,
  removeMapEntry,
  type MapEntry,
  type MapNode,
} from '#common/churches/api/church-map.ts';
import { levelAbove, levelBelow, type ChurchLevel } from '#common/churches/church-levels.ts';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { levelChoices } from '#src/admin/churches/review/church-labels.ts';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Facts } from '#src/components/facts.tsx';
import { SearchField } from '#src/components/search-field.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { ActionDialog, FormDialog } from '#src/staff/form-dialog.tsx';
import { formatCount } from '#src/staff/format.ts';
import { useRunAction, useSaved } from '#src/staff/mutation-feedback.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';
import { FoundChurches } from './found-churches.tsx';

interface ChurchDialogProps {
  church: MapEntry;
  onClose: () => void;
}

const MOST_PARENTS = 5;

export function AddChurchDialog({
  parent,
  onAdded,
  onClose,
}: {
  parent?: MapEntry;
  onAdded: (id: string) => void;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const below = parent && levelBelow(parent.level);
  const form = useForm<Record<'name' | 'code' | 'town', string> & { level: ChurchLevel }>(
    { name: '', code: '', town: '', level: below ?? 'assembly' },
    {
      check: ({ name }) => ({ name: requiredProblem(t, name) }),
      send: ({ code, ...values }) =>
        runMutation(
          {
            call: addMapEntry,
            body: { ...values, code: code.trim() || undefined, parent_id: parent?._id },
          },
          ({ _id }) => {
            saved();
            onAdded(_id);
          },
        ),
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={below ? t(`tree.add.${below}`) : t('tree.add_top')}
      text={parent?.name ?? t('tree.add_top_text')}
      onClose={onClose}
    >
      <StaffTextField
        {...form.field('name')}
        label={t('importer.column.name')}
        maxLength={MAX_NAME_LENGTH}
      />
      {!parent && (
        <SelectField
          {...form.field('level')}
          label={t('onboarding.level')}
          choices={levelChoices(t)}
        />
      )}
      <StaffTextField {...form.field('town')} label={t('onboarding.town')} maxLength={100} />
      <StaffTextField
        {...form.field('code')}
        label={t('home.church.code')}
        hint={t('tree.code_hint')}
        maxLength={20}
      />
    </FormDialog>
  );
}

export function RenameChurchDialog({
  church: { _id: id, name: before, version },
  onClose,
}: ChurchDialogProps): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const form = useForm(
    { name: before },
    {
      check: ({ name }) => ({ name: requiredProblem(t, name) }),
      send: ({ name }) =>
        runMutation({ call: editMapEntry, params: { id }, body: { name, version } }, saved),
    },
  );
  return (
    <FormDialog {...form.frame} title={t('tree.rename')} text={before} onClose={onClose}>
      <StaffTextField
        {...form.field('name')}
        label={t('importer.column.name')}
        maxLength={MAX_NAME_LENGTH}
      />
    </FormDialog>
  );
}

export function MoveChurchDialog({
  church: { _id: id, name, level, version },
  onClose,
}: ChurchDialogProps): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose, t('tree.moved'));
  const [q, setQ] = useState('');
  const [parent, setParent] = useState<MapNode>();
  const send = (): Promise<Failure | undefined> =>
    runMutation(
      { call: moveChurch, params: { id }, body: { parent_id: parent?._id ?? '', version } },
      saved,
    );
  const title = t('tree.move_title', { name });
  if (parent)
    return (
      <ActionDialog
        send={send}
        title={title}
        text={t('tree.move_text', { parent: parent.name })}
        action={t('tree.move')}
        onClose={onClose}
      />
    );
  return (
    <Dialog title={title} dismiss="back" onClose={onClose}>
      <SearchField label={t('tree.move_where')} value={q} onChange={setQ} />
      <FoundChurches q={q} level={levelAbove(level)} limit={MOST_PARENTS} onPick={setParent} />
    </Dialog>
  );
}

export function RemoveChurchDialog({
  church: { _id: id, name, uses },
  onRemoved,
  onClose,
}: ChurchDialogProps & { onRemoved: () => void }): ReactElement {
  const { t } = useTranslation();
  const runAction = useRunAction();
  if (uses.length > 0) {
    return (
      <Dialog title={t('tree.in_use', { name })} onClose={onClose}>
        <p className="text-soft">{t('tree.in_use_text')}</p>
        <Facts rows={uses.map(({ what, count }) => [t(`tree.use.${what}`), formatCount(count)])} />
        <Button onClick={onClose}>{t('shell.close')}</Button>
      </Dialog>
    );
  }
  return (
    <Confirm
      title={t('methods.remove_title', { name })}
      text={t('tree.remove_text')}
      action={t('methods.remove')}
      onConfirm={() =>
        runAction({ call: removeMapEntry, params: { id } }, t('methods.removed'), onRemoved)
      }
      onClose={onClose}
    />
  );
}
