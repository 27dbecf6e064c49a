import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { PublicChurch } from '#common/churches/api/churches.ts';
import { transferRollMember, type RollMemberPage } from '#common/members/api/roll.ts';
import { TAKE_BACK_DAYS } from '#common/members/roll.ts';
import { CheckField } from '#src/components/check-field.tsx';
import { ChurchPicker } from '#src/features/churches/church-picker.tsx';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useToast } from '#src/staff/mutation-feedback.ts';

export function TransferDialog({
  member,
  onClose,
}: {
  member: RollMemberPage;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const toast = useToast();
  const { field, frame } = useForm<{ to_church_id: PublicChurch | null; with_household: boolean }>(
    { to_church_id: null, with_household: false },
    {
      check: ({ to_church_id: to }) => ({ to_church_id: !to && t('errors.not_a_destination') }),
      send: ({ to_church_id: to, with_household }) =>
        runMutation(
          {
            call: transferRollMember,
            params: { id: member._id },
            body: { to_church_id: to?._id ?? '', with_household },
          },
          () => {
            toast(t('roll.transferred_to', { church: to?.name }));
            onClose();
          },
        ),
    },
  );
  return (
    <FormDialog
      {...frame}
      title={member.name}
      text={t('roll.transfer_text', { days: TAKE_BACK_DAYS })}
      action={t('roll.transfer')}
      onClose={onClose}
    >
      <ChurchPicker {...field('to_church_id')} label={t('roll.new_assembly')} />
      {member.housemates.length > 0 && (
        <CheckField {...field('with_household')} label={t('roll.with_household')} />
      )}
    </FormDialog>
  );
}
