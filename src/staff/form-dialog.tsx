import type { ComponentProps, ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Dialog } from '#src/components/dialog.tsx';
import { Form } from '#src/components/form.tsx';
import { useForm, type FormState } from '#src/lib/use-form.ts';
import type { Failure } from '#src/offline/exchange.ts';

export interface FormDialogProps extends Omit<ComponentProps<typeof Form>, 'action'> {
  title: string;
  text?: string;
  /** The submit button's label. By default, "Save". */
  action?: string;
  onClose: () => void;
}

export function FormDialog({
  title,
  text,
  action,
  onClose,
  ...form
}: FormDialogProps): ReactElement {
  const { t } = useTranslation();
  return (
    <Dialog title={title} dismiss="back" onClose={onClose}>
      {text !== undefined && <p className="text-soft">{text}</p>}
      <Form {...form} action={action ?? t('account.save')} />
    </Dialog>
  );
}

interface ActionDialogProps extends Omit<FormDialogProps, keyof FormState<object>['frame']> {
  send: () => Promise<Failure | undefined>;
}

/** Asks before a request is sent. Unlike `Confirm`, it stays open meanwhile, and shows a failure. */
export function ActionDialog({ send, ...dialog }: ActionDialogProps): ReactElement {
  const { frame } = useForm({}, { send });
  return <FormDialog {...frame} {...dialog} />;
}
