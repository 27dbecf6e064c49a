import { CalendarDays, CalendarPlus, MapPin } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Availability, ShownEvent } from '#common/events/api/events.ts';
import { calendarOf } from '#common/events/calendar.ts';
import { formatDay } from '#common/platform/days.ts';
import { Button } from '#src/components/button.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Picture } from '#src/components/picture.tsx';
import { RichText } from '#src/components/rich-text.tsx';
import { saveFile } from '#src/lib/files.ts';
import {
  costsMoney,
  describeRefundRule,
  formatDays,
  formatPrice,
  freeBedsFor,
} from './event-labels.ts';
import { Programme } from './programme.tsx';

export function WhenAndWhere({
  event,
}: {
  event: Pick<ShownEvent, 'start_day' | 'end_day' | 'place'>;
}): ReactElement {
  return (
    <div className="flex flex-col gap-1 text-sm text-soft tabular-nums">
      <p className="flex gap-2">
        <CalendarDays className="mt-0.5 size-4 shrink-0" />
        {formatDays(event)}
      </p>
      <p className="flex gap-2">
        <MapPin className="mt-0.5 size-4 shrink-0" />
        <span className="min-w-0">{event.place}</span>
      </p>
    </div>
  );
}

/** The file is made on the device, so it needs no network. */
export function CalendarButton({ event }: { event: ShownEvent }): ReactElement {
  const { t } = useTranslation();
  const save = (): void =>
    saveFile(
      new Blob([calendarOf(event, `${location.origin}/events/${event._id}`, new Date())], {
        type: 'text/calendar',
      }),
      `${event.name}.ics`,
    );
  return (
    <Button icon={CalendarPlus} onClick={save}>
      {t('events.add_to_calendar')}
    </Button>
  );
}

export function EventProgramme({ event }: { event: ShownEvent }): ReactElement | null {
  const { t } = useTranslation();
  if (event.activities.length === 0) return null;
  return (
    <>
      <h2 className="-mb-2 text-lg font-bold">{t('events.programme')}</h2>
      <Programme activities={event.activities} />
    </>
  );
}

interface EventDetailsProps {
  event: ShownEvent;
  availability: Availability | undefined;
  /** What can be done about it. */
  children?: ReactNode;
}

/** An event as members see it, and as the console previews it. */
export function EventDetails({ event, availability, children }: EventDetailsProps): ReactElement {
  const { t } = useTranslation();
  const { currency, closes_day: closesDay } = event;
  const kinds = availability?.kinds ?? [];
  const costs = costsMoney(event, availability);
  return (
    <>
      <Picture url={event.picture_url} className="aspect-2/1 rounded-2xl object-cover" />
      <WhenAndWhere event={event} />
      {event.description && <RichText text={event.description} />}
      <div className="card px-4 pt-4">
        <p className="pb-3 text-sm text-soft">
          <strong className="text-2xl font-bold text-ink tabular-nums">
            {formatPrice(t, event.fee_minor, currency)}
          </strong>{' '}
          {event.fee_minor > 0 && t('events.per_person')}
        </p>
        <Facts
          rows={[
            [t('events.places_left'), availability?.places_left?.toLocaleString('en-US')],
            [t('events.register_by'), closesDay && formatDay(closesDay)],
            [t('events.paid_to'), costs && event.church.name],
          ]}
        />
        <Facts
          rows={kinds.map((kind) => [
            `${kind.type} · ${t('events.beds_left', { total: freeBedsFor(kind).toLocaleString('en-US') })}`,
            formatPrice(t, kind.price_minor, currency),
          ])}
        />
        {costs && <p className="pb-4 text-sm text-soft">{describeRefundRule(t, event)}</p>}
      </div>
      {children}
      <EventProgramme event={event} />
    </>
  );
}
