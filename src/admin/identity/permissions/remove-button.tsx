import { Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type {
  removeAction,
  removePolicy,
  removeResource,
  removeRole,
} from '#common/identity/api/permissions.ts';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';

interface RemoveButtonProps {
  name: string;
  call: typeof removeRole | typeof removePolicy | typeof removeResource | typeof removeAction;
  id: string;
  /** In words. While anything uses it, that is said in place of the question. */
  usedBy: string[];
  onRemoved: () => void;
}

export function RemoveButton({
  name,
  call,
  id,
  usedBy,
  onRemoved,
}: RemoveButtonProps): ReactElement {
  const { t } = useTranslation();
  const runAction = useRunAction();
  const [asking, setAsking] = useState(false);
  const title = t('methods.remove_title', { name });
  const close = (): void => setAsking(false);
  const remove = (): void => runAction({ call, params: { id } }, t('methods.removed'), onRemoved);
  return (
    <>
      <Button look="danger" icon={Trash2} onClick={() => setAsking(true)}>
        {t('methods.remove')}
      </Button>
      {asking &&
        (usedBy.length === 0 ? (
          <Confirm
            title={title}
            text={t('access.remove_text')}
            action={t('methods.remove')}
            onConfirm={remove}
            onClose={close}
          />
        ) : (
          <Dialog title={t('errors.in_use')} onClose={close}>
            <p className="text-soft">{t('access.used_by', { users: usedBy.join(', ') })}</p>
            <Button onClick={close}>{t('shell.back')}</Button>
          </Dialog>
        ))}
    </>
  );
}
