import type { TFunction } from 'i18next';
import { Ban, Info, LockKeyhole } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useParams } from 'react-router-dom';
import type { Availability, ShownEvent } from '#common/events/api/events.ts';
import { registrationOn } from '#common/events/terms.ts';
import { formatDay } from '#common/platform/days.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { saveReturnPath } from '#src/features/identity/auth/return-path.ts';
import { todayIn } from '#src/lib/format-time.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { session } from '#src/offline/current-session.ts';
import { CalendarButton, EventDetails } from './event-details.tsx';
import { isCurrent } from './event-labels.ts';
import { useAvailability, useBookings, useEvent } from './events-api.ts';
import { BookingRows } from './events-page.tsx';

/** Says why an event takes no bookings now, if it takes none. */
export function closedReason(
  t: TFunction,
  event: ShownEvent,
  availability: Availability | undefined,
): string | undefined {
  const state = registrationOn(todayIn(event.time_zone), event);
  if (event.status === 'draft') return t('events.closed');
  if (state === 'not_yet_open')
    return t('events.opens_on', { date: formatDay(event.opens_day ?? '') });
  if (state !== 'open') return t('events.closed');
  return availability?.places_left === 0 ? t('events.full') : undefined;
}

function Offer({ event }: { event: ShownEvent }): ReactElement {
  const { t } = useTranslation();
  const availability = useAvailability(event._id).data;
  const booked = useBookings().data?.data.filter((each) => each.event._id === event._id) ?? [];
  const own = booked.filter(isCurrent);
  const isAdmin = useSignal(session)?.user.user_type === 'admin';
  const closed = closedReason(t, event, availability);
  if (event.status === 'cancelled') {
    return (
      <>
        <Hero
          icon={Ban}
          tone="bad"
          title={t('events.called_off')}
          text={event.cancel_reason ?? ''}
        />
        <BookingRows title={t('events.your_bookings')} bookings={booked} />
      </>
    );
  }
  return (
    <EventDetails event={event} availability={availability}>
      <BookingRows title={t('events.your_bookings')} bookings={own} />
      <div className="flex flex-col gap-2">
        {closed !== undefined && (
          <Notice tone="neutral" icon={Info}>
            {closed}
          </Notice>
        )}
        {closed === undefined && !isAdmin && (
          <ButtonLink to={`/events/${event._id}/book`} look="main">
            {t(own.length > 0 ? 'events.register_more' : 'events.register')}
          </ButtonLink>
        )}
        <CalendarButton event={event} />
      </div>
    </EventDetails>
  );
}

export function EventPage(): ReactElement {
  const { t } = useTranslation();
  const query = useEvent(useParams().id ?? '');
  const mayBeForMembers = !useSignal(session) && query.failure?.kind === 'refused';
  const { pathname } = useLocation();
  return (
    <Page title={query.data?.name ?? t('events.title')}>
      {mayBeForMembers ? (
        <>
          <Hero
            icon={LockKeyhole}
            title={t('events.not_public')}
            text={t('events.not_public_text')}
          />
          <ButtonLink to="/auth/login" look="main" onClick={() => saveReturnPath(pathname)}>
            {t('shell.sign_in')}
          </ButtonLink>
        </>
      ) : (
        <Loaded query={query}>{(event) => <Offer event={event} />}</Loaded>
      )}
      <ButtonLink to="/events" look="quiet">
        {t('events.all_events')}
      </ButtonLink>
    </Page>
  );
}
