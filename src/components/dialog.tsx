import { useEffect, useId, useRef, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from './button.tsx';

interface DialogProps {
  title: string;
  role?: 'alertdialog';
  /** Ends the dialog with a quiet Back or Close button. */
  dismiss?: 'back' | 'close';
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered: a sheet at the bottom of a phone, a box on a desk. */
export function Dialog({ title, role, dismiss, onClose, children }: DialogProps): ReactElement {
  const { t } = useTranslation();
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    // Not the first button, which a held Enter key would press.
    heading.current?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      role={role}
      aria-labelledby={titleId}
      // React passes the event up from a dialog that was opened inside this one.
      onClose={(event) => event.target === event.currentTarget && onClose()}
      className="mx-auto mt-auto w-full max-w-md animate-rise rounded-t-3xl bg-card p-5 text-left text-ink sm:mb-auto sm:rounded-3xl"
    >
      <div className="flex flex-col gap-3">
        <h2 id={titleId} ref={heading} tabIndex={-1} className="text-xl font-bold outline-none">
          {title}
        </h2>
        {children}
        {dismiss && (
          <Button look="quiet" onClick={onClose}>
            {t(`shell.${dismiss}`)}
          </Button>
        )}
      </div>
    </dialog>
  );
}
