import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { addGroup, editGroup, type Group } from '#common/members/api/groups.ts';
import { MAX_GROUP_DESCRIPTION_LENGTH, MAX_GROUP_NAME_LENGTH } from '#common/messaging/outreach.ts';
import { TextArea } from '#src/components/text-area.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { asPickedChurch, ChurchPicker } from '#src/features/churches/church-picker.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';

/** Adds a group, or changes the one that it is given. */
export function GroupDialog({
  group,
  onClose,
}: {
  group?: Group;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const saved = useSaved(onClose);
  const [version] = useState(group?.version ?? '');
  const form = useForm(
    {
      name: group?.name ?? '',
      description: group?.description ?? '',
      church_id: asPickedChurch(group?.church),
    },
    {
      check: ({ name }) => ({ name: requiredProblem(t, name) }),
      send({ church_id: church, ...words }) {
        const body = { ...words, church_id: church?._id ?? null };
        return group
          ? runMutation(
              { call: editGroup, params: { id: group._id }, body: { ...body, version } },
              saved,
            )
          : runMutation({ call: addGroup, body }, ({ _id }) => {
              saved();
              return navigate(`/admin/groups/${_id}`);
            });
      },
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={t(group ? 'outreach.groups.edit' : 'outreach.groups.add')}
      onClose={onClose}
    >
      <TextField
        {...form.field('name')}
        label={t('outreach.name')}
        hint={t('outreach.groups.name_hint')}
        maxLength={MAX_GROUP_NAME_LENGTH}
      />
      <TextArea
        {...form.field('description')}
        label={t('outreach.groups.description')}
        rows={2}
        maxLength={MAX_GROUP_DESCRIPTION_LENGTH}
      />
      <ChurchPicker
        {...form.field('church_id')}
        level="any"
        label={t('outreach.church')}
        hint={t('outreach.groups.church_hint')}
      />
    </FormDialog>
  );
}
