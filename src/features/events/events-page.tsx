import { CalendarDays, Tickets } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { ShownBooking } from '#common/events/api/bookings.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { Pager, usePageNumber } from '#src/components/pager.tsx';
import { Picture } from '#src/components/picture.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { BookingBadge } from './booking-badge.tsx';
import { WhenAndWhere } from './event-details.tsx';
import { formatPrice, isCurrent } from './event-labels.ts';
import { useBookings, useEvents } from './events-api.ts';

export function BookingRows({
  title,
  bookings,
}: {
  title: string;
  bookings: ShownBooking[];
}): ReactElement | null {
  if (bookings.length === 0) return null;
  return (
    <Rows title={title}>
      {bookings.map(({ _id, event, status, attendees }) => (
        <Row
          key={_id}
          icon={Tickets}
          label={event.name}
          detail={attendees
            .filter((each) => each.status === status)
            .map(({ name }) => name)
            .join(', ')}
          end={<BookingBadge status={event.status === 'cancelled' ? 'cancelled' : status} />}
          to={`/events/bookings/${_id}`}
        />
      ))}
    </Rows>
  );
}

export function EventsPage(): ReactElement {
  const { t } = useTranslation();
  const query = useEvents(usePageNumber());
  const bookings = useBookings().data?.data ?? [];
  const current = bookings.filter(isCurrent);
  return (
    <Page title={t('events.title')}>
      <BookingRows title={t('events.your_bookings')} bookings={current.toReversed()} />
      <Loaded query={query}>
        {(page) =>
          page.data.length === 0 ? (
            <Hero icon={CalendarDays} title={t('events.none')} text={t('events.none_text')} />
          ) : (
            <>
              <ul className="flex flex-col gap-3">
                {page.data.map((event) => (
                  <li
                    key={event._id}
                    className="card relative overflow-hidden has-[a:hover]:bg-well"
                  >
                    <Picture url={event.picture_url} className="aspect-2/1 object-cover" />
                    <div className="flex flex-col gap-2 p-4">
                      <div className="flex items-baseline justify-between gap-3">
                        <h2 className="min-w-0 text-lg leading-snug font-bold">
                          <Link
                            to={`/events/${event._id}`}
                            className="after:absolute after:inset-0"
                          >
                            {event.name}
                          </Link>
                        </h2>
                        <span className="shrink-0 font-semibold tabular-nums">
                          {formatPrice(t, event.fee_minor, event.currency)}
                        </span>
                      </div>
                      <WhenAndWhere event={event} />
                    </div>
                  </li>
                ))}
              </ul>
              <Pager of={page} />
            </>
          )
        }
      </Loaded>
      {bookings.length > current.length && (
        <ButtonLink to="/events/bookings" look="quiet">
          {t('events.all_bookings')}
        </ButtonLink>
      )}
    </Page>
  );
}

export function BookingsPage(): ReactElement {
  const { t } = useTranslation();
  const query = useBookings(usePageNumber());
  return (
    <Page title={t('events.all_bookings')}>
      <Loaded query={query}>
        {(page) =>
          page.total === 0 ? (
            <Hero
              icon={Tickets}
              title={t('events.no_bookings')}
              text={t('events.no_bookings_text')}
            />
          ) : (
            <>
              <BookingRows title="" bookings={page.data} />
              <Pager of={page} />
            </>
          )
        }
      </Loaded>
      <ButtonLink to="/events">{t('events.all_events')}</ButtonLink>
    </Page>
  );
}
