import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { reverseCashEntry } from '#common/api/cash-book.ts';
import type { reverseCount } from '#common/api/counts.ts';
import { MAX_REASON_LENGTH } from '#common/churches.ts';
import { TextArea } from '#src/components/text-area.tsx';
import { attempt } from '#src/lib/attempt.ts';
import { useForm } from '#src/lib/use-form.ts';
import { FormDialog } from '#src/staff/form-dialog.tsx';
import { useSaved } from '#src/staff/use-saved.ts';

interface ReverseDialogProps {
  text: string;
  path: (typeof reverseCount | typeof reverseCashEntry)['path'];
  id: string;
  onClose: () => void;
}

export function ReverseDialog({ text, path, id, onClose }: ReverseDialogProps): ReactElement {
  const { t } = useTranslation();
  const saved = useSaved(onClose);
  const form = useForm(
    { reason: '' },
    {
      check: ({ reason }) => ({ reason: reason.trim() === '' && t('counts.needed') }),
      send: (body) =>
        attempt<typeof reverseCount | typeof reverseCashEntry>(
          { method: 'POST', path, params: { id }, body },
          saved(t('counts.reversed')),
        ),
    },
  );
  return (
    <FormDialog
      title={t('counts.reverse')}
      text={text}
      action={t('counts.reverse')}
      look="danger"
      onClose={onClose}
      {...form.frame}
    >
      <TextArea
        label={t('counts.reversed_because')}
        rows={2}
        maxLength={MAX_REASON_LENGTH}
        {...form.field('reason')}
      />
    </FormDialog>
  );
}
