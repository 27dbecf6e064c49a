import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { newPerson } from '#src/features/events/booking-draft.ts';
import { EventDetails } from '#src/features/events/event-details.tsx';
import { PersonFields } from '#src/features/events/person-fields.tsx';
import { PublishButton } from './event-actions.tsx';
import type { OfEvent } from './event-frame.tsx';

/** The event and its form as a member's phone shows them. Nothing here is sent. */
export function EventPreview({ event }: OfEvent): ReactElement {
  const { t } = useTranslation();
  const [person, setPerson] = useState(() => newPerson());
  const phone =
    'flex w-full max-w-sm flex-col gap-4 sm:rounded-3xl sm:border sm:border-edge sm:p-4';
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2 text-sm">
        <p className="text-soft">{t('planning.preview_text')}</p>
        <PublishButton event={event} />
      </div>
      <div className="flex flex-wrap items-start gap-6">
        <div className={phone}>
          <h2 className="text-2xl font-bold tracking-tight">{event.name}</h2>
          <EventDetails event={event} availability={event.availability} />
        </div>
        <div className={phone}>
          <PersonFields
            event={event}
            kinds={event.availability.kinds}
            number={1}
            person={person}
            problems={{}}
            onChange={(changes) => setPerson({ ...person, ...changes })}
          />
        </div>
      </div>
    </>
  );
}
