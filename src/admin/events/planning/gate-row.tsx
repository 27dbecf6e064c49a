import type { TFunction } from 'i18next';
import { ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { AtGate } from '#common/events/api/event-desk.ts';
import { Badge } from '#src/components/badge.tsx';
import { BookingBadge } from '#src/features/events/booking-badge.tsx';
import { describeBed } from '#src/features/events/event-labels.ts';
import { formatTime } from '#src/lib/format-time.ts';
import type { OfEvent } from './event-frame.tsx';
import { UndoCheckIn } from './undo-check-in.tsx';

export function firstEntry(
  t: TFunction,
  { checked_in_at: at, checked_in_by: name }: AtGate,
): string | undefined {
  return at ? t('planning.came_in', { time: formatTime(at), name }) : undefined;
}

interface GateRowProps extends OfEvent {
  person: AtGate;
  /** Makes a tap on the row count as showing their ticket. */
  onCheckIn?: () => void;
}

const LINE = 'flex min-h-14 min-w-0 grow items-center gap-3 px-4 py-2.5 text-left';

/** An attendee in a list at the gate. One who is in has a button that undoes it. */
export function GateRow({ event, person, onCheckIn }: GateRowProps): ReactElement {
  const { t } = useTranslation();
  const { name, status, bed, booked_by: bookedBy } = person;
  const isIn = status === 'confirmed' && person.checked_in_at !== null;
  const detail = [describeBed(bed), `${t('planning.booked_by')}: ${bookedBy}`].filter(Boolean);
  const about = (
    <span className="min-w-0 grow font-medium">
      {name} {status !== 'confirmed' && <BookingBadge status={status} />}
      {isIn && onCheckIn && <Badge status="completed" label={t('events.checked_in')} />}{' '}
      <span className="block text-sm font-normal text-soft">{detail.join(' · ')}</span>
    </span>
  );
  return (
    <li className="flex items-center">
      {onCheckIn ? (
        <button
          type="button"
          className={`${LINE} -outline-offset-2 hover:bg-well`}
          onClick={onCheckIn}
        >
          {about}
          {!isIn && <ChevronRight className="size-5 shrink-0 text-soft" />}
        </button>
      ) : (
        <div className={LINE}>{about}</div>
      )}
      {isIn && (
        <UndoCheckIn
          eventId={event._id}
          person={person}
          className="min-h-12 max-w-36 shrink-0 pr-4 pl-2 text-right text-sm font-medium text-accent -outline-offset-2"
        />
      )}
    </li>
  );
}
