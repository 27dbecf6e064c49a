import { CircleHelp, CloudOff, Info, UserPlus } from 'lucide-react';
import { useRef, useState, type ReactElement, type SubmitEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate, useParams } from 'react-router-dom';
import { book } from '#common/events/api/bookings.ts';
import type { Availability, ShownEvent } from '#common/events/api/events.ts';
import { HOLD_MS, MAX_PARTY } from '#common/events/limits.ts';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { Facts, type Fact } from '#src/components/facts.tsx';
import { Form } from '#src/components/form.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { Skeleton } from '#src/components/skeleton.tsx';
import { useMemberPayOptions, usePayChoice } from '#src/features/payments/use-pay-choice.tsx';
import { focusFirstProblem } from '#src/lib/focus-problem.ts';
import { newId } from '#src/lib/new-id.ts';
import { runMutation } from '#src/lib/run-mutation.ts';
import { useForm } from '#src/lib/use-form.ts';
import { useSession } from '#src/lib/use-session.ts';
import { useSignal } from '#src/lib/use-signal.ts';
import { reachable } from '#src/offline/exchange.ts';
import { BookedAgainDialog } from './booked-again-dialog.tsx';
import {
  checkPerson,
  keepBookingDraft,
  newPerson,
  partyToSend,
  readBookingDraft,
  totalMinorOf,
  type BookingDraft,
  type PersonDraft,
} from './booking-draft.ts';
import { openCheckout } from './booking-payment.tsx';
import { WhenAndWhere } from './event-details.tsx';
import { describeRefundRule, formatPrice, isCurrent } from './event-labels.ts';
import { closedReason } from './event-page.tsx';
import { useAvailability, useBookings, useEvent } from './events-api.ts';
import { BookingRows } from './events-page.tsx';
import { PersonFields } from './person-fields.tsx';

function BookingForm({
  event,
  availability,
}: {
  event: ShownEvent;
  availability: Availability;
}): ReactElement {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { user } = useSession();
  const earlier =
    useBookings().data?.data.filter((each) => each.event._id === event._id && isCurrent(each)) ??
    [];
  const [draft, setDraft] = useState(() =>
    readBookingDraft(event._id, earlier.length > 0 ? '' : user.name),
  );
  const [checked, setChecked] = useState<string[]>([]);
  const [inDoubt, setInDoubt] = useState(false);
  const [booked, setBooked] = useState<PersonDraft>();
  const form = useRef<HTMLFormElement>(null);
  /** The party, as it stood, that the member has chosen to book again. */
  const bookAgain = useRef<PersonDraft[]>(null);
  const { party } = draft;
  const totalMinor = totalMinorOf(event, party);
  const pay = usePayChoice(useMemberPayOptions(), event.currency, checked.length > 0);
  const problems = party.map((person) => checkPerson(t, event, availability, person));
  function change(changes: Partial<BookingDraft>): void {
    keepBookingDraft({ ...draft, ...changes });
    setDraft({ ...draft, ...changes });
  }

  const { frame } = useForm(
    {},
    {
      async send() {
        keepBookingDraft(draft);
        const body = {
          booking_id: draft.bookingId,
          event_id: event._id,
          attendees: partyToSend(event, party),
          total_minor: totalMinor,
          method: totalMinor > 0 ? pay.method : undefined,
          book_again: bookAgain.current === party,
        };
        const failure = await runMutation(
          { call: book, body },
          async (booking) => {
            keepBookingDraft(null);
            await navigate(`/events/bookings/${booking._id}`, { replace: true });
            openCheckout(booking);
          },
          { invalidates: 'always' },
        );
        if (failure?.code === 'booking_conflict') change({ bookingId: newId() });
        setInDoubt(failure?.kind === 'unanswered');
        if (failure?.kind !== 'refused' || failure.code !== 'attendee_booked') return failure;
        setBooked(party.find((_, index) => failure.field === `attendees.${index}.name`));
        return undefined;
      },
    },
  );
  function submit(submitted: SubmitEvent<HTMLFormElement>): void {
    const isValid =
      problems.every((each) => !Object.values(each).some(Boolean)) &&
      (totalMinor === 0 || pay.method);
    form.current = submitted.currentTarget;
    if (isValid) return frame.onSubmit(submitted);
    submitted.preventDefault();
    focusFirstProblem(submitted.currentTarget, () => setChecked(party.map(({ key }) => key)));
  }

  const closed = closedReason(t, event, availability);
  const total = formatMoney(totalMinor, event.currency);
  return (
    <Form
      {...frame}
      onSubmit={submit}
      action={totalMinor > 0 ? t('gift.pay_amount', { amount: total }) : t('events.register')}
    >
      <BookingRows title={t('events.already_booked')} bookings={earlier} />
      {closed !== undefined && (
        <Notice tone="waiting" icon={Info}>
          {closed}
        </Notice>
      )}
      {party.map((person, index) => (
        <PersonFields
          key={person.key}
          event={event}
          kinds={availability.kinds}
          number={index + 1}
          person={person}
          problems={(checked.includes(person.key) && problems[index]) || {}}
          onChange={(changes) =>
            change({
              party: party.map((each) => (each === person ? { ...each, ...changes } : each)),
            })
          }
          onRemove={
            party.length > 1
              ? () => change({ party: party.filter((each) => each !== person) })
              : undefined
          }
        />
      ))}
      {party.length < MAX_PARTY && (
        <Button
          icon={UserPlus}
          onClick={() =>
            change({ party: [...party, { ...newPerson(), kind: party.at(-1)?.kind ?? null }] })
          }
        >
          {t('events.add_person')}
        </Button>
      )}
      {totalMinor > 0 && (
        <>
          {pay.fields}
          <Facts
            rows={[
              ...party.map((person, index): Fact => [
                person.name.trim() || t('events.person', { number: index + 1 }),
                formatPrice(t, totalMinorOf(event, [person]), event.currency),
              ]),
              [t('gift.total'), <strong key="total">{total}</strong>],
            ]}
          />
          <p className="-mt-4 text-sm text-soft">
            {t('events.hold_text', { minutes: HOLD_MS / MINUTE_MS })} {describeRefundRule(t, event)}
          </p>
        </>
      )}
      {inDoubt && (
        <Notice tone="waiting" icon={CircleHelp}>
          {t('events.in_doubt')}
        </Notice>
      )}
      {booked && (
        <BookedAgainDialog
          party={party}
          refused={booked}
          earlier={earlier}
          onBookAgain={() => {
            setBooked(undefined);
            bookAgain.current = party;
            form.current?.requestSubmit();
          }}
          onClose={() => setBooked(undefined)}
        />
      )}
    </Form>
  );
}

export function BookPage(): ReactElement {
  const { t } = useTranslation();
  const { id = '' } = useParams();
  const query = useEvent(id);
  const availability = useAvailability(id);
  const own = useBookings();
  // The form offers the member's own name only if they have not booked yet.
  const knowsOwn = own.data !== undefined || own.failure !== undefined;
  return (
    <Page title={query.data?.name ?? t('events.register')}>
      {!useSignal(reachable) && (
        <Notice tone="neutral" icon={CloudOff}>
          {t('events.needs_network')}
        </Notice>
      )}
      <Loaded query={query}>
        {(event) => (
          <>
            <WhenAndWhere event={event} />
            <Loaded query={{ ...availability, staleSince: undefined }}>
              {(free) =>
                knowsOwn ? <BookingForm event={event} availability={free} /> : <Skeleton />
              }
            </Loaded>
          </>
        )}
      </Loaded>
    </Page>
  );
}
