import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { ShownBooking } from '#common/events/api/bookings.ts';
import { mayBeSameAttendee } from '#common/events/same-attendee.ts';
import { Button } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import type { PersonDraft } from './booking-draft.ts';
import { BookingRows } from './events-page.tsx';

interface BookedAgainProps {
  party: PersonDraft[];
  /** The first of them whom the server knows to be booked. */
  refused: PersonDraft;
  /** The member's own other bookings for this event. */
  earlier: ShownBooking[];
  onBookAgain: () => void;
  onClose: () => void;
}

export function BookedAgainDialog({
  party,
  refused,
  earlier,
  onBookAgain,
  onClose,
}: BookedAgainProps): ReactElement {
  const { t } = useTranslation();
  const holds = ({ attendees }: ShownBooking, person: PersonDraft): boolean =>
    attendees.some((each) => each.status !== 'cancelled' && mayBeSameAttendee(each, person));
  const names = party
    .filter((person) => person === refused || earlier.some((booking) => holds(booking, person)))
    .map(({ name }) => name.trim());
  return (
    <Dialog title={t('events.again.title', { names: names.join(', ') })} onClose={onClose}>
      <p className="text-soft">{t('events.again.text')}</p>
      <BookingRows
        title={t('events.your_bookings')}
        bookings={earlier.filter((booking) => party.some((person) => holds(booking, person)))}
      />
      <Button look="main" onClick={onClose}>
        {t('events.again.back')}
      </Button>
      <Button onClick={onBookAgain}>{t('events.again.anyway')}</Button>
    </Dialog>
  );
}
