import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { CountReason, CountReasons } from '#common/books/counts/sheet.ts';
import { useForm } from '#src/lib/use-form.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { givenReasons, NO_REASONS, ReasonFields, reasonProblems } from './reason-fields.tsx';

interface ConfirmCountDialogProps {
  amount: string;
  reasonsNeeded: CountReason[];
  onConfirm: (reasons: CountReasons) => Promise<Failure | undefined>;
  onClose: () => void;
}

/** The second signature, on its signer's own phone. */
export function ConfirmCountDialog({
  amount,
  reasonsNeeded,
  onConfirm,
  onClose,
}: ConfirmCountDialogProps): ReactElement {
  const { t } = useTranslation();
  const form = useForm(NO_REASONS, {
    check: (typed) => reasonProblems(t, reasonsNeeded, typed),
    send: (typed) => onConfirm(givenReasons(typed)),
  });
  return (
    <FormDialog
      title={t('counts.second_title')}
      text={t('counts.confirm_text', { amount })}
      action={t('counts.confirm')}
      onClose={onClose}
      {...form.frame}
    >
      <ReasonFields asked={reasonsNeeded} field={form.field} />
    </FormDialog>
  );
}
