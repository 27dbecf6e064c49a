import { and, asc, desc, eq, inArray, ne, or, sql, type SQL } from 'drizzle-orm';
import {
  getGate,
  type AtGate,
  type checkIn as checkInCall,
  type Scan,
} from '#common/events/api/event-desk.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { people } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { idsOf, onlyRow, type Db } from '#server/platform/db/database.ts';
import { foldedText } from '#server/platform/db/text-search.ts';
import type { RouteRequest } from '#server/platform/http/route.ts';
import { hasWords } from '#server/platform/lists/filters.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { findBooking } from '../bookings/booking-store.ts';
import { findByTicket, loadAttendees } from '../bookings/show-bookings.ts';
import { lockEvent, readEvent, auditEventChange, assertNotCancelled } from '../core/event-store.ts';
import { attendees, bookings, ticketScans } from '../core/tables/events.ts';
import { AT_GATE, getAttendeeRow } from './list-registrations.ts';
import { countAttendees } from './read-overview.ts';

const MOST_FOUND = 8;
const MOST_LATEST = 5;

/** What a steward sees: no number, no answers and no ticket's code. */
async function showAtGate(db: Db, ids: string[]): Promise<AtGate[]> {
  const loaded = await loadAttendees(db, inArray(attendees.id, ids));
  const bookers = await db
    .select({ id: bookings.id, name: people.name })
    .from(bookings)
    .innerJoin(people, eq(people.id, bookings.personId))
    .where(
      inArray(
        bookings.id,
        loaded.map(({ attendee }) => attendee.bookingId),
      ),
    );
  return loaded
    .sort((a, b) => ids.indexOf(a.attendee.id) - ids.indexOf(b.attendee.id))
    .map(
      ({ attendee, shown: { _id, name, status, bed, checked_in_at }, scanCount, checkedInBy }) => ({
        _id,
        name,
        status,
        bed,
        checked_in_at,
        checked_in_by: checkedInBy,
        scan_count: scanCount,
        booked_by: bookers.find(({ id }) => id === attendee.bookingId)?.name ?? '',
      }),
    );
}

export async function readGate(
  db: Db,
  eventId: string,
  q: string | undefined,
): Promise<CallOutput<typeof getGate>> {
  await readEvent(db, eventId);
  const some = async (where: SQL | undefined, ...order: SQL[]): Promise<string[]> => {
    const rows = await db
      .select({ id: attendees.id })
      .from(attendees)
      .where(and(eq(attendees.eventId, eventId), where))
      .orderBy(...order)
      .limit(MOST_FOUND + 1);
    return idsOf(rows);
  };
  const byCode = eq(attendees.ticketCode, (q ?? '').replace(/\s/gu, '').toUpperCase());
  const found = q
    ? await some(
        or(byCode, hasWords(attendees.name, q)),
        asc(ne(attendees.status, 'confirmed')),
        asc(foldedText(attendees.name)),
      )
    : [];
  const twice = await some(
    AT_GATE.twice,
    sql`(select max(s.at) from ticket_scans s where s.attendee_id = attendees.id) desc`,
  );
  const latest = await db
    .select({ id: attendees.id })
    .from(attendees)
    .innerJoin(
      ticketScans,
      and(eq(ticketScans.attendeeId, attendees.id), eq(ticketScans.number, 1)),
    )
    .where(eq(attendees.eventId, eventId))
    .orderBy(desc(ticketScans.at))
    .limit(MOST_LATEST);
  return {
    ...(await countAttendees(db, eventId)),
    found: await showAtGate(db, found.slice(0, MOST_FOUND)),
    more_found: found.length > MOST_FOUND,
    latest: await showAtGate(db, idsOf(latest)),
    used_twice: await showAtGate(db, twice),
  };
}

/** Under the event's lock, so of two gates that scan one ticket at once, one lets it in. */
export function checkIn(
  ctx: LocalContext,
  { params, body, caller }: RouteRequest<typeof checkInCall>,
): Promise<Scan> {
  const { scan_id: id, code = '', attendee_id: attendeeId } = body;
  return inTransaction(ctx, async (tx) => {
    const { db } = tx;
    const event = assertNotCancelled(await lockEvent(db, params.id));
    const found =
      attendeeId === undefined
        ? await findByTicket(db, code)
        : (await loadAttendees(db, eq(attendees.id, attendeeId)))[0];
    if (found?.attendee.eventId !== event.id)
      return { result: found ? 'other_event' : 'unknown', attendee: null };
    const { attendee, scanCount } = found;
    const answer = async (result: Scan['result']): Promise<Scan> => ({
      result,
      attendee: onlyRow(await showAtGate(db, [attendee.id])),
    });
    if (attendee.status !== 'confirmed') return answer('not_valid');

    const [known] = await db.select().from(ticketScans).where(eq(ticketScans.id, id));
    if (known && known.attendeeId !== attendee.id)
      throw new ApiError('scan_conflict', { field: 'scan_id' });
    const number = known?.number ?? scanCount + 1;
    if (!known) {
      await db.insert(ticketScans).values({
        id,
        attendeeId: attendee.id,
        number,
        scannedBy: caller.principal.personId,
        at: tx.clock.now(),
      });
      await auditEventChange(tx, caller, {
        action: number === 1 ? 'attendee.checked_in' : 'attendee.used_again',
        subjectId: attendee.id,
        churchId: event.churchId,
      });
      await publishChange(
        tx,
        'events',
        (await findBooking(db, eq(bookings.id, attendee.bookingId))).accountId,
      );
    }
    return answer(number === 1 ? 'admitted' : 'used_before');
  });
}

export function undoCheckIn(
  ctx: LocalContext,
  eventId: string,
  attendeeId: string,
  caller: SignedInCaller,
): Promise<AtGate> {
  return inTransaction(ctx, async (tx) => {
    const { churchId } = await lockEvent(tx.db, eventId);
    const { _id, scan_count } = await getAttendeeRow(tx.db, eventId, attendeeId);
    await tx.db.delete(ticketScans).where(eq(ticketScans.attendeeId, _id));
    if (scan_count > 0)
      await auditEventChange(tx, caller, {
        action: 'attendee.check_in_undone',
        subjectId: _id,
        churchId,
        before: { count: scan_count },
      });
    return onlyRow(await showAtGate(tx.db, [_id]));
  });
}
