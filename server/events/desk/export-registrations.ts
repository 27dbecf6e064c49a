import { sql } from 'drizzle-orm';
import { wordAnswer } from '#common/events/answers.ts';
import type { Answer } from '#common/events/api/bookings.ts';
import type {
  AttendeeFilters,
  AttendeeRow,
  BookingFilters,
} from '#common/events/api/event-desk.ts';
import type { Download } from '#common/platform/api/fields.ts';
import { dayIn, formatInstant } from '#common/platform/days.ts';
import type { Language } from '#common/platform/languages.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { queryRows, type Db } from '#server/platform/db/database.ts';
import { translatorFor, type Translate } from '#server/platform/i18n/translate.ts';
import type { Cell } from '#server/platform/lists/cells.ts';
import { column, exportList } from '#server/platform/lists/export-list.ts';
import type { Listing } from '#server/platform/lists/listing.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { readEvent } from '../core/event-store.ts';
import { readParts } from '../core/show-events.ts';
import type { EventRecord } from '../core/tables/events.ts';
import { attendeeListing, bookingListing } from './list-registrations.ts';

interface ExportRequest {
  params: { id: string };
  caller: SignedInCaller;
}
type Options = { format: 'csv' | 'xlsx'; language?: Language };

async function download<Row extends { _id: string }>(
  ctx: LocalContext,
  what: 'attendees' | 'bookings',
  { params, caller, query }: ExportRequest & { query: Options },
  listing: Listing<Row>,
  columnsOf: (t: Translate, event: EventRecord) => [title: string, cell: (row: Row) => Cell][],
): Promise<Download> {
  const { format, language = caller.language } = query;
  const event = await readEvent(ctx.db, params.id);
  const t = translatorFor(language);
  await auditStaff(ctx, caller, {
    action: `${what}.exported`,
    subjectId: event.id,
    churchId: event.churchId,
    after: { name: event.name, format },
  });
  return exportList(ctx.db, listing, {
    name: `${t(`planning.tab.${what}`).toLowerCase()}-${event.startDay}`,
    format,
    columns: columnsOf(t, event).map(([title, cell]) => column(title, 22, cell)),
  });
}

type Question = { field_id: string; label: string };

const isAnswerTo = (a: Question, b: Question): boolean =>
  a.field_id === b.field_id && a.label === b.label;

/** The questions that are asked now, and then each wording that was answered and is no longer asked. */
async function readQuestions(
  db: Db,
  eventId: string,
): Promise<{ asked: Question[]; earlier: Question[] }> {
  const asked = (await readParts(db, [eventId]))(eventId).fields.map(({ _id, label }) => ({
    field_id: _id,
    label,
  }));
  const answered = await queryRows<Question>(
    db,
    sql`select distinct answer->>'field_id' as field_id, answer->>'label' as label
    from attendees, jsonb_array_elements(answers) answer where event_id = ${eventId} order by 2, 1`,
  );
  return {
    asked,
    earlier: answered.filter((each) => !asked.some((question) => isAnswerTo(each, question))),
  };
}

function answerCell(answer: Answer | undefined, t: Translate): Cell {
  if (!answer || typeof answer.value === 'number') return answer?.value as number | undefined;
  return answer.type === 'date'
    ? { day: String(answer.value) }
    : wordAnswer(answer, { yes: t('events.yes'), no: t('events.no') });
}

export async function exportAttendeeList(
  ctx: LocalContext,
  asking: ExportRequest & { query: AttendeeFilters & Options },
): Promise<Download> {
  const { db } = ctx;
  const { id } = asking.params;
  const { asked, earlier } = await readQuestions(db, id);
  return download(
    ctx,
    'attendees',
    asking,
    attendeeListing(db, id, asking.query),
    (t, { currency, timeZone }) => [
      [t('documents.name'), (row) => row.name],
      [t('events.sex_label'), (row) => t(`events.sex.${row.sex}`)],
      [t('documents.phone'), (row) => row.phone],
      [t('documents.status'), (row) => t(`events.status.${row.status}`)],
      [t('events.accommodation'), (row) => (row.bed ?? row.accommodation)?.type],
      [t('events.block'), (row) => row.bed?.block],
      [t('events.room'), (row) => row.bed?.room],
      [t('documents.currency'), () => currency],
      [t('planning.price'), (row) => ({ minor: row.price_minor, currency })],
      [t('planning.booked_by'), (row) => row.booking.booked_by],
      [t('documents.church'), (row) => row.booking.church],
      [t('messages.reference'), (row) => row.booking.reference],
      [
        t('events.checked_in'),
        ({ checked_in_at: at }) => at && formatInstant(new Date(at), timeZone),
      ],
      [t('planning.times_shown'), (row) => row.scan_count],
      ...[...asked, ...earlier].map((question): [string, (row: AttendeeRow) => Cell] => [
        asked.includes(question)
          ? question.label
          : t('planning.removed_field', { label: question.label }),
        (row) =>
          answerCell(
            row.answers.find((each) => isAnswerTo(each, question)),
            t,
          ),
      ]),
    ],
  );
}

export function exportBookingList(
  ctx: LocalContext,
  asking: ExportRequest & { query: BookingFilters & Options },
): Promise<Download> {
  return download(
    ctx,
    'bookings',
    asking,
    bookingListing(ctx.db, asking.params.id, asking.query),
    (t, { currency, timeZone }) => [
      [t('messages.date'), (row) => ({ day: dayIn(new Date(row.created_at), timeZone) })],
      [t('messages.reference'), (row) => row.reference],
      [t('planning.booked_by'), (row) => row.booked_by],
      [t('planning.tab.attendees'), (row) => row.attendee_count],
      [t('documents.status'), (row) => t(`events.status.${row.status}`)],
      [t('documents.currency'), () => currency],
      [t('messages.total'), (row) => ({ minor: row.total_minor, currency })],
      [t('events.paid'), (row) => ({ minor: row.paid_minor, currency })],
      [t('documents.refunded'), (row) => ({ minor: row.refunded_minor, currency })],
      [t('events.refund_owed'), (row) => ({ minor: row.owed_minor, currency })],
    ],
  );
}
