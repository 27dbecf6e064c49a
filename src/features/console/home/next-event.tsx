import { CalendarDays, Tickets } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { formatDay } from '#common/platform/days.ts';
import { Row, Rows } from '#src/components/rows.tsx';
import { isCurrent } from '#src/features/events/event-labels.ts';
import { useBookings, useEvents } from '#src/features/events/events-api.ts';

/** Showing it also puts events and tickets on the device, to be opened with no network. */
export function NextEvent(): ReactElement | null {
  const { t } = useTranslation();
  const offered = useEvents().data?.data[0];
  const booked = useBookings().data?.data.findLast(
    (each) => each.status === 'confirmed' && isCurrent(each),
  );
  if (!offered && !booked) return null;
  return (
    <Rows>
      {booked && (
        <Row
          icon={Tickets}
          label={t('events.your_tickets')}
          detail={booked.event.name}
          to={`/events/bookings/${booked._id}`}
        />
      )}
      {offered && (
        <Row
          icon={CalendarDays}
          label={t('events.title')}
          detail={`${offered.name} · ${formatDay(offered.start_day)}`}
          to="/events"
        />
      )}
    </Rows>
  );
}
