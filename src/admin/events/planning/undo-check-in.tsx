import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { undoCheckIn } from '#common/events/api/event-desk.ts';
import { Confirm } from '#src/components/confirm.tsx';
import { useRunAction } from '#src/staff/mutation-feedback.ts';

interface UndoCheckInProps {
  eventId: string;
  person: { _id: string; name: string };
  label?: string;
  className?: string;
  onUndone?: () => void;
}

/** A button for wherever someone who has checked in is shown. It asks first, by their name. */
export function UndoCheckIn({
  eventId,
  person: { _id, name },
  label,
  className = 'min-h-12 shrink-0 text-sm font-medium text-accent',
  onUndone,
}: UndoCheckInProps): ReactElement {
  const { t } = useTranslation();
  const runAction = useRunAction();
  const [asking, setAsking] = useState(false);
  const undo = (): void =>
    runAction(
      { call: undoCheckIn, params: { id: eventId, attendee_id: _id } },
      t('planning.undone'),
      onUndone,
    );
  const action = t('planning.undo_check_in');
  return (
    <>
      <button
        type="button"
        aria-label={label ?? `${action}: ${name}`}
        className={className}
        onClick={() => setAsking(true)}
      >
        {label ?? action}
      </button>
      {asking && (
        <Confirm
          title={name}
          text={t('planning.undo_text')}
          action={action}
          onConfirm={undo}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
