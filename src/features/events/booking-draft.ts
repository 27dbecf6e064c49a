import type { TFunction } from 'i18next';
import { answerProblem, type AnswerValue } from '#common/events/answers.ts';
import type { BookingRequest } from '#common/events/api/bookings.ts';
import type { Availability, BedKind, EventField, ShownEvent } from '#common/events/api/events.ts';
import { isSameKind, type Sex } from '#common/events/kinds.ts';
import { sum } from '#common/platform/money/split.ts';
import { parsePhone } from '#common/platform/phone.ts';
import { newId } from '#src/lib/new-id.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { readStored, writeStored } from '#src/lib/web-storage.ts';
import { currentOwner } from '#src/offline/current-session.ts';
import { readAnswer } from './answer-field.tsx';

export interface PersonDraft {
  key: string;
  name: string;
  sex?: Sex;
  phone: string;
  kind: BedKind | null;
  answers: Record<string, AnswerValue | undefined>;
}

export interface BookingDraft {
  owner: string;
  eventId: string;
  /** It stays the same until the server has answered, so that sending again books once. */
  bookingId: string;
  party: PersonDraft[];
}

/** By `name`, `sex`, `phone`, `kind` or a field's id. */
export type PersonProblems = Record<string, string | undefined>;

export function newPerson(name = ''): PersonDraft {
  return { key: newId(), name, phone: '', kind: null, answers: {} };
}

/** What was typed outlasts a reload, for the user who typed it. */
export function readBookingDraft(eventId: string, firstName: string): BookingDraft {
  const owner = currentOwner();
  const kept = readStored('session', 'booking') as BookingDraft | null;
  return kept?.owner === owner && kept.eventId === eventId
    ? kept
    : { owner, eventId, bookingId: newId(), party: [newPerson(firstName)] };
}

export function keepBookingDraft(draft: BookingDraft | null): void {
  writeStored('session', 'booking', draft);
}

export function totalMinorOf(event: ShownEvent, party: PersonDraft[]): number {
  return sum(party.map(({ kind }) => event.fee_minor + (kind?.price_minor ?? 0)));
}

function answerText(
  t: TFunction,
  field: EventField,
  value: AnswerValue | undefined,
): string | undefined {
  const problem = answerProblem(field, value);
  if (problem === 'answer_invalid' && field.type === 'number') return t('events.number_problem');
  return problem && t(`errors.${problem}`);
}

export function checkPerson(
  t: TFunction,
  event: ShownEvent,
  { kinds }: Availability,
  person: PersonDraft,
): PersonProblems {
  const { name, sex, phone, kind, answers } = person;
  return {
    name: requiredProblem(t, name) || undefined,
    sex: sex ? undefined : t('errors.answer_missing'),
    phone: phone.trim() === '' || parsePhone(phone) ? undefined : t('errors.invalid_phone'),
    kind:
      kind && !kinds.some((each) => isSameKind(each, kind)) ? t('events.choose_again') : undefined,
    ...Object.fromEntries(
      event.fields.map((field) => [
        field._id,
        answerText(t, field, readAnswer(field, answers[field._id])),
      ]),
    ),
  };
}

export function partyToSend(
  { fields }: ShownEvent,
  party: PersonDraft[],
): BookingRequest['attendees'] {
  return party.map(({ name, sex = 'female', phone, kind, answers }) => ({
    name,
    sex,
    phone,
    accommodation: kind,
    answers: Object.fromEntries(
      fields.map((field) => [field._id, readAnswer(field, answers[field._id]) ?? null]),
    ),
  }));
}
