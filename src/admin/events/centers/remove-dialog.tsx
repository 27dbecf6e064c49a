import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type {
  Block,
  Center,
  removeBlock,
  removeCenter,
  removeRoom,
  Room,
} from '#common/events/api/event-centers.ts';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';

interface RemoveDialogProps {
  call: typeof removeCenter | typeof removeBlock | typeof removeRoom;
  thing: Center | Block | Room;
  text: string;
  onRemoved?: () => unknown;
  onClose: () => void;
}

/** Asks before a center, block or room is removed, or says which events stand in the way. */
export function RemoveDialog({
  call,
  thing: { _id: id, name, used_by: usedBy },
  text,
  onRemoved,
  onClose,
}: RemoveDialogProps): ReactElement {
  const { t } = useTranslation();
  const runAction = useRunAction();
  if (usedBy.length > 0) {
    return (
      <Dialog title={t('tree.in_use', { name })} onClose={onClose}>
        <p className="text-soft">{t('planning.used_by', { names: usedBy.join(', ') })}</p>
        <Button onClick={onClose}>{t('shell.close')}</Button>
      </Dialog>
    );
  }
  const remove = (): void => runAction({ call, params: { id } }, t('outreach.removed'), onRemoved);
  return (
    <Confirm
      title={t('outreach.remove_named', { name })}
      text={text}
      action={t('outreach.remove')}
      onConfirm={remove}
      onClose={onClose}
    />
  );
}
