import { answerProblem, isBlank } from '#common/events/answers.ts';
import type { Answer, BookingRequest } from '#common/events/api/bookings.ts';
import type { EventField } from '#common/events/api/events.ts';
import { isSameKind } from '#common/events/kinds.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import { readPhone } from '#server/platform/read-contact.ts';
import { refuseNaming } from '../core/event-store.ts';
import { readAvailability, readParts } from '../core/show-events.ts';
import type { Attendee, EventRecord } from '../core/tables/events.ts';

type Asked = BookingRequest['attendees'][number];
export type NewAttendee = Pick<
  Attendee,
  'name' | 'sex' | 'phone' | 'answers' | 'kind' | 'priceMinor'
>;

/** An answer to a question that has since been removed is left out. */
function readAnswers(fields: EventField[], given: Asked['answers'], at: string): Answer[] {
  return fields.flatMap((field) => {
    const value = given[field._id];
    const problem = answerProblem(field, value);
    if (problem) refuseNaming(problem, `${at}.answers.${field._id}`, [field.label]);
    return isBlank(value)
      ? []
      : { field_id: field._id, label: field.label, type: field.type, value };
  });
}

/** Checks a party against the event's questions and kinds of bed, and prices each of them. */
export async function readParty(
  db: Db,
  event: EventRecord,
  asked: Asked[],
): Promise<NewAttendee[]> {
  const { fields } = (await readParts(db, [event.id]))(event.id);
  const kinds = asked.some((each) => each.accommodation)
    ? (await readAvailability(db, event)).kinds
    : [];
  return asked.map(({ name, sex, phone, answers, accommodation: kind = null }, index) => {
    const at = `attendees.${index}`;
    if (kind && !kinds.some((each) => isSameKind(each, kind)))
      throw new ApiError(
        kinds.some(({ type }) => type === kind.type) ? 'price_changed' : 'no_beds',
        { field: `${at}.accommodation` },
      );
    return {
      name,
      sex,
      kind,
      phone: phone ? readPhone(phone, `${at}.phone`) : null,
      answers: readAnswers(fields, answers, at),
      priceMinor: event.feeMinor + (kind?.price_minor ?? 0),
    };
  });
}
