import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { reverseCashEntry } from '#common/books/api/cash-book.ts';
import type { reverseCount } from '#common/books/api/counts.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { ReasonDialog } from '#src/staff/reason-dialog.tsx';

interface ReverseDialogProps {
  text: string;
  call: typeof reverseCount | typeof reverseCashEntry;
  id: string;
  onClose: () => void;
}

export function ReverseDialog({ text, call, id, onClose }: ReverseDialogProps): ReactElement {
  const { t } = useTranslation();
  return (
    <ReasonDialog
      title={t('counts.reverse')}
      text={text}
      done={t('counts.reversed')}
      send={(reason, then) => runMutation({ call, params: { id }, body: { reason } }, then)}
      onClose={onClose}
    />
  );
}
