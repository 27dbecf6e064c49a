import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_NAME_LENGTH } from '#common/giving/gifts.ts';
import { TextField } from '#src/components/text-field.tsx';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';

export function RenameDialog({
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
      check: (typed) => ({ name: requiredProblem(t, typed.name) }),
      send: (typed) => rename(typed.name, saved),
    },
  );
  return (
    <FormDialog {...frame} title={t('roll.rename', { name })} onClose={onClose}>
      <TextField {...field('name')} label={t('staff.name')} maxLength={MAX_NAME_LENGTH} />
    </FormDialog>
  );
}
