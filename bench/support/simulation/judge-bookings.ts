import { sql } from 'drizzle-orm';
import type { ShownBooking } from '#common/events/api/bookings.ts';
import { HOLD_MS } from '#common/events/limits.ts';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { sum } from '#common/platform/money/split.ts';
import { refundedOf } from '#sandbox/paystack/refunds.ts';
import type { Transaction, World } from '#sandbox/world.ts';
import { showBookings } from '#server/events/bookings/show-bookings.ts';
import { queryRows } from '#server/platform/db/database.ts';
import { referenceOf } from '../intents.ts';
import { brokenOf, moneyRules, PAYMENTS, type Booked, type Rule } from '../judge-books.ts';
import type { Booker, Guest } from './bookers.ts';
import { cancellationRefundsOf, soundPaymentsOf, standingRefundsOf } from './booking-records.ts';
import { LODGE, REFUND_PERCENT, type Gathering } from './events.ts';
import type { Stage } from './stage.ts';
import { overselling } from './watch-places.ts';

const BOOKINGS = sql`
  select p.*, b.account_id from (${PAYMENTS}) p join bookings b on b.id = p.id order by p.reference`;

const priceOf = (guests: Guest[]): number => sum(guests.map(({ priceMinor }) => priceMinor));

/** A hold begins a little before its charge reaches the gateway. */
function paidInTime(booker: Booker): boolean {
  const payments = soundPaymentsOf(booker);
  const tookMs = ({ createdAt, paidAt }: Transaction): number =>
    Date.parse(paidAt ?? '') - Date.parse(createdAt);
  return payments.length > 0 && payments.every((each) => tookMs(each) < HOLD_MS - MINUTE_MS);
}

/**
 * A restore loses what the gateway never heard of: that a booking was cancelled with no refund yet,
 * or found no place. Says whether all who had paid still fit, so that no ticket may be lost to another.
 */
function fitsAfterRestore(
  world: World,
  event: Gathering,
  bookers: Booker[],
  lostAtMs: number,
): boolean {
  const before = ({ createdAt }: { createdAt: string }): boolean =>
    Date.parse(createdAt) < lostAtMs;
  const guests = bookers.flatMap((booker) => {
    const { party, leaving, ticketed, charges } = booker;
    const payments = soundPaymentsOf(booker).filter(before);
    const inHold = payments.some(({ paidAt }) =>
      charges.some(({ createdAt }) => Date.parse(paidAt ?? '') - Date.parse(createdAt) <= HOLD_MS),
    );
    if (!inHold && ((ticketed?.atMs ?? Infinity) > lostAtMs || booker.lostTickets)) return [];
    const heardOf = cancellationRefundsOf(world, booker).some(before);
    return party.filter((guest) => !heardOf || !leaving?.guests.includes(guest));
  });
  const beds = groupBy(
    guests.filter(({ accommodation }) => accommodation),
    ({ accommodation, sex }) => (accommodation === LODGE ? 'any' : sex),
  );
  return (
    guests.length <= event.capacity &&
    [...beds.values()].every(({ length }) => length <= event.bedsInBlock)
  );
}

/** The least and the most that must go back. Whoever cancels before seeing tickets may have paid already. */
function dueBackOf(booker: Booker): [number, number] {
  const { leaving, event, totalMinor, cancelledAtMs } = booker;
  if (booker.turnedAway) return [totalMinor, totalMinor];
  if (!leaving) return event.calledOff ? [totalMinor, totalMinor] : [0, 0];
  const paidAfter = soundPaymentsOf(booker).every(
    ({ paidAt }) => Date.parse(paidAt ?? '') > (cancelledAtMs ?? Infinity),
  );
  if (paidAfter) return [totalMinor, totalMinor];
  const byRuleMinor = (priceOf(leaving.guests) * REFUND_PERCENT) / 100;
  const leastMinor = leaving.acknowledged ? byRuleMinor : 0;
  return [leastMinor, leaving.byRule && !event.calledOff ? byRuleMinor : totalMinor];
}

function rulesOf(
  world: World,
  booker: Booker,
  booked: Booked,
  shown: ShownBooking,
  mayLosePlace: boolean,
  kept: Transaction | undefined,
): Rule[] {
  const { party, leaving, event, totalMinor, ticketed, charges } = booker;
  const wasPaid = soundPaymentsOf(booker).length > 0;
  const refunds = kept ? standingRefundsOf(world, kept) : [];
  const backMinor = sum(refunds.map(({ amount }) => amount));
  const oursMinor = sum(refunds.map(({ amount, merchantNote }) => (merchantNote ? amount : 0)));
  const [leastMinor, mostMinor] = wasPaid ? dueBackOf(booker) : [0, 0];
  const ticketOf = (
    booking: ShownBooking | undefined,
    { name }: Guest,
  ): string | null | undefined =>
    booking?.attendees.find((each) => each.name === name)?.ticket_code;
  const staying = party.filter((guest) => !leaving?.guests.includes(guest));
  const tookAllBack = backMinor >= totalMinor && backMinor > oursMinor;
  const stands = wasPaid && !event.calledOff && !booker.turnedAway;
  const comes = stands && !tookAllBack;
  const displaced = booker.turnedAway === true && ticketed !== undefined;

  return [
    ...moneyRules(
      { totalMinor, subaccount: event.subaccount, income: ['event_fees'] },
      booked,
      charges.filter(({ paidAt }) => paidAt !== null),
      (each) => refundedOf(world, each, ['processed']),
    ),
    [!['held', 'unplaced'].includes(shown.status), `None lost: it is still ${shown.status}`],
    [
      !comes ||
        staying.every((guest) => ticketOf(shown, guest)) ||
        (mayLosePlace && backMinor === totalMinor),
      'Tickets kept: it was paid, and someone who never cancelled has no ticket',
    ],
    [!displaced || mayLosePlace, 'Tickets kept: it had tickets, and lost its places'],
    [
      !ticketed ||
        party.every((guest) =>
          [null, ticketOf(ticketed.shown, guest)].includes(ticketOf(shown, guest)),
        ),
      'Tickets kept: a ticket has changed',
    ],
    [
      party.every(
        (guest) =>
          !ticketOf(shown, guest) ||
          (stands && (staying.includes(guest) || !leaving?.acknowledged)),
      ),
      'Tickets kept: someone who cancelled, or never paid, has a ticket',
    ],
    [
      backMinor >= leastMinor && (oursMinor <= mostMinor || mayLosePlace),
      `Refunded once: ${leastMinor} to ${mostMinor} was due back, and ${backMinor} went, ${oursMinor} of it at our asking`,
    ],
  ];
}

/** Holds each booking against what its member meant and was told, and against the gateway's records. */
export async function judgeBookings(
  stage: Stage,
  bookers: Booker[],
  lostAtMs: number,
): Promise<string[]> {
  const { world } = stage.sandbox;
  const rows = await queryRows<Booked & { account_id: string }>(stage.backstage.db, BOOKINGS);
  const ofAccounts = groupBy(rows, (row) => row.account_id);
  const all = await showBookings(
    stage.backstage,
    rows.map(({ id }) => id),
  );
  const problems: string[] = [];

  for (const [event, own] of groupBy(bookers, (each) => each.event)) {
    const attendees = all.flatMap((each) => (each.event._id === event.id ? each.attendees : []));
    problems.push(
      ...overselling(
        event,
        attendees.filter(({ ticket_code, bed }) => ticket_code ?? bed),
      ),
    );
    const fits = fitsAfterRestore(world, event, own, lostAtMs);

    for (const booker of own) {
      const records = ofAccounts.get(booker.caller.principal.user._id) ?? [];
      const references = new Set([
        ...booker.charges.map(referenceOf),
        ...records.map((row) => row.reference),
      ]);
      const [booked] = records;
      const shown = all.find(({ _id }) => _id === booked?.id);
      const mayLosePlace = booker.lostTickets === true && !(fits && paidInTime(booker));
      const payments = soundPaymentsOf(booker);
      // Of two payments the church keeps one, and the gateway's records do not say which.
      const [faults = []] = (payments.length > 0 ? payments : [undefined])
        .map((kept) =>
          booked && shown
            ? brokenOf(rulesOf(world, booker, booked, shown, mayLosePlace, kept))
            : [],
        )
        .sort((a, b) => a.length - b.length);
      if (references.size > 1) faults.push('Charged once: it became two bookings');
      if (references.size > 0 && !booked) faults.push('None lost: there is no record of it');
      problems.push(...faults.map((fault) => `${fault} (booking ${[...references].join(', ')})`));
    }
  }
  return problems;
}
