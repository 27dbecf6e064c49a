import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_REASON_LENGTH } from '#common/churches/churches.ts';
import type { TextFieldProps } from '#src/components/text-field.tsx';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { StaffTextField } from '#src/staff/text-fields.tsx';

interface ReasonDialogProps {
  title: string;
  text: string;
  /** The submit button's label. By default, the title. */
  action?: string;
  field?: Pick<TextFieldProps, 'hint' | 'maxLength'>;
  /** What is said once it is undone. */
  done?: string;
  send: (reason: string, then: () => void) => Promise<Failure | undefined>;
  onClose: () => void;
}

/** Asks why something is undone.  */
export function ReasonDialog({
  title,
  text,
  action = title,
  field,
  done,
  send,
  onClose,
}: ReasonDialogProps): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose, done);
  const form = useForm(
    { reason: '' },
    {
      check: ({ reason }) => ({ reason: requiredProblem(t, reason) }),
      send: ({ reason }) => send(reason, saved),
    },
  );
  return (
    <FormDialog
      {...form.frame}
      title={title}
      text={text}
      action={action}
      look="danger"
      onClose={onClose}
    >
      <StaffTextField
        {...form.field('reason')}
        label={t('church.reason')}
        maxLength={MAX_REASON_LENGTH}
        {...field}
      />
    </FormDialog>
  );
}
