import { ChevronDown, CircleAlert, CloudOff, Megaphone, Printer, Timer } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import type { ShownAttendee, ShownBooking } from '#common/events/api/bookings.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Button, ButtonLink } from '#src/components/button.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { describeMethod } from '#src/features/payments/describe-method.ts';
import { formatClock } from '#src/lib/format-clock.ts';
import { formatTime } from '#src/lib/format-time.ts';
import { useSession } from '#src/lib/use-session.ts';
import { BookingPayment } from './booking-payment.tsx';
import { describeBooking } from './booking-stage.ts';
import { CancelBooking } from './cancel-booking.tsx';
import { CalendarButton, EventProgramme, WhenAndWhere } from './event-details.tsx';
import { answerFacts, formatPrice, openRefundFacts } from './event-labels.ts';
import { useBooking } from './events-api.ts';
import { TicketCard } from './ticket-card.tsx';
import { useBookingNews } from './use-booking-news.ts';

function Answers({ attendee }: { attendee: ShownAttendee }): ReactElement | null {
  const { t } = useTranslation();
  if (attendee.answers.length === 0) return null;
  return (
    <details className="print:hidden">
      <summary className="flex min-h-12 items-center justify-between border-t border-dashed border-line text-sm font-medium">
        {t('events.answers')}
        <ChevronDown className="size-5 text-soft" />
      </summary>
      <Facts rows={answerFacts(t, attendee)} />
    </details>
  );
}

function Summary({ booking }: { booking: ShownBooking }): ReactElement {
  const { t } = useTranslation();
  const { event, currency, payment, attendees, refunded_minor: refundedMinor } = booking;
  const ifAny = (minor: number): string | false => minor > 0 && formatMoney(minor, currency);
  return (
    <section className="card px-4 pt-4">
      <h2 className="mb-1 font-bold">{event.name}</h2>
      <div className="pb-3">
        <WhenAndWhere event={event} />
      </div>
      <Facts
        rows={attendees.map(({ name, accommodation, status, price_minor }) => [
          [name, accommodation?.type, status !== booking.status && t('events.status.cancelled')]
            .filter(Boolean)
            .join(' · '),
          formatPrice(t, price_minor, currency),
        ])}
      />
      <Facts
        rows={[
          [t(booking.paid_minor > 0 ? 'events.paid' : 'gift.total'), ifAny(booking.total_minor)],
          ...openRefundFacts(t, booking),
          [t('gift.refunded'), refundedMinor > 0 && formatMoney(-refundedMinor, currency)],
          [t('events.paid_to'), booking.paid_minor > 0 && event.church.name],
          [t('gift.method'), payment && describeMethod(t, payment.method)],
          [t('gift.reference'), booking.reference],
        ]}
      />
    </section>
  );
}

function BookingScreen({
  booking,
  onAsk,
}: {
  booking: ShownBooking;
  onAsk: () => void;
}): ReactElement {
  const { t } = useTranslation();
  useBookingNews(booking, onAsk);
  const { event, status, payment, attendees, messages, hold_until: holdUntil } = booking;
  const isOn = event.status !== 'cancelled';
  const staysSignedIn = useSession().session.keep_signed_in;
  return (
    <>
      <div aria-live="polite" className="print:hidden">
        <Hero as="h1" {...describeBooking(t, booking)} />
      </div>
      {isOn && holdUntil && (
        <Notice tone="waiting" icon={Timer}>
          {t('events.held_until', {
            time: formatClock(new Date(holdUntil).toTimeString().slice(0, 5)),
          })}
        </Notice>
      )}
      {isOn && status === 'confirmed' && (
        <div className="print:hidden">
          <Notice tone="neutral" icon={CloudOff}>
            {t(staysSignedIn ? 'events.tickets_kept' : 'events.tickets_not_kept')}
          </Notice>
        </div>
      )}
      {(booking.owed_minor > 0 || booking.stalled_minor > 0) && (
        <Notice tone="waiting" icon={CircleAlert}>
          {t(booking.owed_minor > 0 ? 'events.refund_owed_text' : 'events.refund_stalled_text')}
        </Notice>
      )}
      {payment?.paid_twice && (
        <Notice tone="waiting" icon={CircleAlert}>
          {t('events.paid_twice')}
        </Notice>
      )}
      {isOn && payment && (status === 'held' || status === 'expired') && (
        <BookingPayment booking={{ ...booking, payment }} />
      )}
      {messages.map(({ _id, text, sent_at }) => (
        <Notice key={_id} tone="neutral" icon={Megaphone}>
          <p className="tabular-nums">{formatTime(sent_at)}</p>
          <p className="whitespace-pre-line text-ink">{text}</p>
        </Notice>
      ))}
      {attendees.map(
        (each) =>
          each.ticket_code && (
            <TicketCard key={each._id} ticket={{ ...each, code: each.ticket_code, event }}>
              <Answers attendee={each} />
            </TicketCard>
          ),
      )}
      <Summary booking={booking} />
      <div className="flex flex-col gap-4 print:hidden">
        <div className="flex flex-col gap-2">
          {isOn && status === 'confirmed' && (
            <>
              <CalendarButton event={event} />
              <Button icon={Printer} onClick={() => window.print()}>
                {t('gift.print')}
              </Button>
            </>
          )}
          <CancelBooking booking={booking} />
        </div>
        {isOn && status === 'confirmed' && <EventProgramme event={event} />}
        <ButtonLink to="/events" look="quiet">
          {t('events.all_events')}
        </ButtonLink>
      </div>
    </>
  );
}

export function BookingPage(): ReactElement {
  const { t } = useTranslation();
  const query = useBooking(useParams().id ?? '');
  return (
    <Page title={t('events.booking')} heading={query.data ? 'own' : 'shown'}>
      <Loaded query={query}>
        {(booking) => <BookingScreen booking={booking} onAsk={query.retry} />}
      </Loaded>
    </Page>
  );
}
