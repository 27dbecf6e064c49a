import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button, type Look } from './button.tsx';
import { Dialog } from './dialog.tsx';

interface ConfirmProps {
  title: string;
  text: string;
  action: string;
  look?: Look;
  onConfirm: () => void;
  onClose: () => void;
  children?: ReactNode;
}

/** Asks before something that matters is done. */
export function Confirm({
  title,
  text,
  action,
  look = 'danger',
  onConfirm,
  onClose,
  children,
}: ConfirmProps): ReactElement {
  const { t } = useTranslation();
  const confirm = (): void => {
    onClose();
    onConfirm();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p className="text-soft">{text}</p>
      {children}
      <Button look={look} onClick={confirm}>
        {action}
      </Button>
      <Button onClick={onClose}>{t('shell.back')}</Button>
    </Dialog>
  );
}
