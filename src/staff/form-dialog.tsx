import type { ComponentProps, ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Form } from '#src/components/form.tsx';

type FormDialogProps = ComponentProps<typeof Form> & {
  title: string;
  text?: string;
  onClose: () => void;
};

export function FormDialog({ title, text, onClose, ...form }: FormDialogProps): ReactElement {
  const { t } = useTranslation();
  return (
    <Dialog title={title} onClose={onClose}>
      {text !== undefined && <p className="text-soft">{text}</p>}
      <Form {...form} />
      <Button look="quiet" onClick={onClose}>
        {t('shell.back')}
      </Button>
    </Dialog>
  );
}
