import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { mergeRollMembers, type RollMember } from '#common/members/api/roll.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { describeMember, MemberBadge } from './member-labels.tsx';

interface MergeDialogProps {
  pair: [RollMember, RollMember];
  onMerged?: (keptId: string) => void;
  onClose: () => void;
}

export function MergeDialog({ pair, onMerged, onClose }: MergeDialogProps): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose, t('roll.merged'));
  const [one, other] = pair;
  const { field, frame } = useForm(
    { kept: one._id },
    {
      send: ({ kept }) =>
        runMutation(
          {
            call: mergeRollMembers,
            params: { id: kept },
            body: { other_id: kept === one._id ? other._id : one._id },
          },
          () => {
            onMerged?.(kept);
            saved();
          },
        ),
    },
  );
  const { value, onChange } = field('kept');
  return (
    <FormDialog
      {...frame}
      title={t('roll.merge')}
      text={t('roll.merge_text')}
      action={t('roll.merge')}
      onClose={onClose}
    >
      <fieldset className="flex min-w-0 flex-col gap-2">
        <legend className="mb-1.5 text-sm font-semibold">{t('roll.whose_details')}</legend>
        {pair.map((member) => (
          <label
            key={member._id}
            className="card flex cursor-pointer items-center gap-3 p-3 font-medium has-checked:bg-accent-wash"
          >
            <input
              type="radio"
              name="kept"
              checked={value === member._id}
              onChange={() => onChange(member._id)}
              className="size-6 shrink-0 accent-accent"
            />
            <span className="min-w-0">
              {member.name} {member.status !== 'active' && <MemberBadge status={member.status} />}
              <span className="block text-sm font-normal text-soft wrap-anywhere">
                {describeMember(member)}
              </span>
            </span>
          </label>
        ))}
      </fieldset>
    </FormDialog>
  );
}
