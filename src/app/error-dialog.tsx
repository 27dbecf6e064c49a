import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useDispatch, useSelector } from 'react-redux';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { selectError, showError } from '#src/lib/feedback.ts';

export function ErrorDialog(): ReactElement | null {
  const { t } = useTranslation();
  const dispatch = useDispatch();
  const error = useSelector(selectError);
  if (!error) return null;
  const close = (): void => void dispatch(showError(null));
  return (
    <Dialog role="alertdialog" title={error.title ?? t('shell.error_title')} onClose={close}>
      <p className="text-soft">{error.text}</p>
      <Button onClick={close}>{t('shell.close')}</Button>
    </Dialog>
  );
}
