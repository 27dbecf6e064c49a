import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_REASON_LENGTH } from '#common/churches/churches.ts';
import { TextArea } from '#src/components/text-area.tsx';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { FormDialog, type FormDialogProps } from '#src/staff/form-dialog.tsx';

interface NoteDialogProps extends Pick<FormDialogProps, 'title' | 'text' | 'action' | 'onClose'> {
  label: string;
  note?: string;
  send: (body: { note: string }) => Promise<Failure | undefined>;
}

/** Asks for the note that closes a flagged payment or settlement. */
export function NoteDialog({ label, note = '', send, ...dialog }: NoteDialogProps): ReactElement {
  const { t } = useTranslation();
  const form = useForm(
    { note },
    { check: (typed) => ({ note: requiredProblem(t, typed.note) }), send },
  );
  return (
    <FormDialog {...form.frame} {...dialog}>
      <TextArea {...form.field('note')} label={label} maxLength={MAX_REASON_LENGTH} />
    </FormDialog>
  );
}
