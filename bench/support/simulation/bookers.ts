import type { ShownBooking } from '#common/events/api/bookings.ts';
import type { BedKind } from '#common/events/api/events.ts';
import { SEXES, type Sex } from '#common/events/kinds.ts';
import { HOLD_MS } from '#common/events/limits.ts';
import type { GiftMethod } from '#common/giving/api/giving.ts';
import { DAY_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { sum } from '#common/platform/money/split.ts';
import type { Transaction } from '#sandbox/world.ts';
import { book, payBooking } from '#server/events/bookings/book.ts';
import { findOwnBooking } from '#server/events/bookings/booking-store.ts';
import { cancelOwnBooking } from '#server/events/bookings/cancel-booking.ts';
import { showBookings } from '#server/events/bookings/show-bookings.ts';
import type { Booking } from '#server/events/core/tables/events.ts';
import { describePayment } from '#server/payments/core/describe-payment.ts';
import { followPayment } from '#server/payments/core/follow-payment.ts';
import type { PaymentContext } from '#server/payments/core/purpose.ts';
import { submitCode } from '#server/payments/core/submit-code.ts';
import { sweepWatched } from '#server/payments/sweepers/sweep-watched.ts';
import { onlyRow } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { addMember, memberEmail, walletNumber } from '../congregation.ts';
import { cancellationRefundsOf } from './booking-records.ts';
import { DORMITORY, FEE_MINOR, LODGE, type Gathering } from './events.ts';
import { chargeOf, codeFor, payOnPage, payOnPageLate } from './payers.ts';
import { sendRequest } from './send-request.ts';
import type { Stage } from './stage.ts';
import { watchPlaces } from './watch-places.ts';

const FIRST_SERIAL = 800_000;
const MOST_TURNS = 8;
const NO_ROOM = ['event_full', 'no_beds', 'event_cancelled'];

export interface Guest {
  name: string;
  sex: Sex;
  accommodation: BedKind | null;
  priceMinor: number;
}

/** A booking as its member meant it, and what they were told of it. Each has an account of its own. */
export interface Booker {
  caller: SignedInCaller;
  /** The gateway keeps it with each charge, so its own records say whose that is. */
  email: string;
  charges: Transaction[];
  event: Gathering;
  party: Guest[];
  totalMinor: number;
  methods: GiftMethod[];
  /** Leaves the checkout page open until the hold has run out, and then pays. */
  dawdles: boolean;
  /** The server's last answer. */
  shown?: ShownBooking;
  /** The first answer that held their tickets. */
  ticketed?: { shown: ShownBooking; atMs: number };
  /** That answer came after the backup from which the database was restored. */
  lostTickets?: boolean;
  /** The organisers found no place for them, and refunded them. */
  turnedAway?: boolean;
  /** Those whom they have set out to cancel. */
  leaving?: {
    guests: Guest[];
    atMs: number;
    byRule: boolean;
    acknowledged?: boolean;
  };
  /** When the server acknowledged that all of it was called off. */
  cancelledAtMs?: number;
}

export async function addBooker(
  { backstage, dice }: Stage,
  serial: number,
  churchId: string,
  event: Gathering,
  dawdles: boolean,
): Promise<Booker> {
  const party = Array.from({ length: dawdles ? 3 : dice.pick([1, 1, 2, 2, 3]) }, (_, index) => {
    const accommodation = dawdles
      ? null
      : dice.pick([null, null, null, DORMITORY, DORMITORY, LODGE]);
    const priceMinor = FEE_MINOR + (accommodation?.price_minor ?? 0);
    return { name: `Guest ${'ABC'[index]}`, sex: dice.pick(SEXES), accommodation, priceMinor };
  });
  const phone = walletNumber(FIRST_SERIAL + serial, dice.chance(0.12));
  const [wallet, page] = [{ kind: 'mobile_money', phone }, { kind: 'card' }] as const;
  const usual = dice.chance(0.2) ? [page, wallet] : [wallet, wallet, page];
  return {
    caller: await addMember(backstage, FIRST_SERIAL + serial, churchId),
    email: memberEmail(FIRST_SERIAL + serial),
    charges: [],
    event,
    party,
    totalMinor: sum(party.map((each) => each.priceMinor)),
    methods: dawdles ? [page] : usual,
    dawdles,
  };
}

/** Sends a request that the server answers with the booking as it then stands. */
function ask(
  stage: Stage,
  booker: Booker,
  activity: string,
  work: (ctx: PaymentContext) => Promise<string>,
): Promise<ShownBooking | undefined> {
  async function answer(): Promise<ShownBooking> {
    // A server queues its requests for one event in memory, which a crash must not leave behind.
    const ctx = { ...stage.ctx };
    const shown = onlyRow(await showBookings(ctx, [await work(ctx)]));
    booker.shown = shown;
    if (shown.status === 'confirmed') booker.ticketed ??= { shown, atMs: stage.timeline.nowMs() };
    stage.count(`booking shown ${shown.status}`);
    watchPlaces(stage, booker, shown);
    return shown;
  }
  return sendRequest(stage, activity, answer, NO_ROOM);
}

function askOfOwn(
  stage: Stage,
  booker: Booker,
  activity: string,
  work: (ctx: PaymentContext, booking: Booking) => Promise<unknown>,
): Promise<ShownBooking | undefined> {
  const id = booker.shown?._id ?? '';
  return ask(stage, booker, activity, async (ctx) => {
    await work(ctx, await findOwnBooking(ctx.db, id, booker.caller));
    return id;
  });
}

/** As a request that is held until the sweeper has asked. */
function look(stage: Stage, booker: Booker): Promise<ShownBooking | undefined> {
  return askOfOwn(stage, booker, 'open a booking', async (ctx, { id, reference }) => {
    await followPayment(ctx, reference, () => describePayment(ctx, id));
    await sweepWatched(ctx);
  });
}

async function cancelBooking(stage: Stage, booker: Booker, guests: Guest[]): Promise<void> {
  const { caller, party, shown } = booker;
  const whole = guests.length === party.length;
  const going = shown?.attendees.filter((each) => guests.some(({ name }) => name === each.name));
  const asked = { attendee_ids: whole ? undefined : going?.map(({ _id }) => _id) };
  const leaving = (booker.leaving ??= {
    guests,
    atMs: stage.timeline.nowMs(),
    byRule: shown?.status === 'confirmed',
  });
  stage.count(leaving.byRule ? 'cancel a paid booking' : 'cancel an unpaid booking');
  const answer = await askOfOwn(stage, booker, 'cancel a booking', (ctx, booking) =>
    cancelOwnBooking(ctx, booking, asked, caller),
  );
  leaving.acknowledged ||= answer !== undefined;
  if (answer && whole) booker.cancelledAtMs = stage.timeline.nowMs();
}

/**
 * A restore loses holds, beds and cancellations. A member who had cancelled does so again, unless
 * their refund has come, and then they may well not.
 */
export function forgetBooking(stage: Stage, booker: Booker, backupMs: number): void {
  const { dice, sandbox } = stage;
  const { event, leaving, ticketed } = booker;
  event.promised.delete(booker);
  booker.lostTickets = ticketed && ticketed.atMs > backupMs;
  if (!leaving?.acknowledged || leaving.atMs < backupMs) return;
  booker.cancelledAtMs = undefined;
  const refunded = cancellationRefundsOf(sandbox.world, booker).some(
    ({ status }) => status === 'processed',
  );
  if (!refunded) leaving.acknowledged = false;
  if (!refunded || dice.chance(0.5))
    stage.afterRestore.push(() => cancelBooking(stage, booker, leaving.guests));
}

/** Does what the screen asks, or puts the phone away, perhaps for longer than the hold lasts. */
async function payOnScreen(stage: Stage, booker: Booker): Promise<void> {
  const { dice, timeline } = stage;
  const { caller, methods } = booker;
  const opened = new Set<object>();

  for (let turn = 1; turn <= MOST_TURNS; turn += 1) {
    const payment = booker.shown?.payment;
    if (!payment?.next_step) return;
    const { next_step: step, attempt } = payment;
    const page = step === 'open_checkout' && chargeOf(stage, payment);
    if (page && booker.dawdles) return payOnPageLate(stage, page, HOLD_MS);
    if (page && !opened.has(page)) timeline.after(0, () => payOnPage(stage, page));
    if (page) opened.add(page);
    if (!booker.dawdles && dice.chance(0.05)) return;

    const waits = step === 'approve_prompt' || page;
    const away = !waits && !booker.dawdles && dice.chance(0.2);
    await timeline.sleep(
      away ? HOLD_MS : dice.between(waits ? 15 : 2, waits ? 60 * turn : 15) * SECOND_MS,
    );
    const again = step === 'try_again' || dice.chance(0.08);
    const wish = again ? { attempt: attempt + 1, method: dice.pick(methods) } : { attempt };
    const code = step === 'enter_code' && !again && codeFor(stage, payment);
    let answer: ShownBooking | undefined;
    if (code)
      answer = await askOfOwn(stage, booker, 'booking code', (ctx, { id }) =>
        submitCode(ctx, id, code),
      );
    else if (waits && !again) answer = await look(stage, booker);
    else
      answer = await askOfOwn(stage, booker, 'pay a booking', (ctx, booking) =>
        payBooking(ctx, booking, wish, caller),
      );
    if (!answer && dice.chance(0.5)) return;
  }
}

/** One member's booking, from the first tap until they have their tickets, have cancelled or have given up. */
export async function bookAndPay(stage: Stage, booker: Booker): Promise<void> {
  const { dice, timeline } = stage;
  const { caller, event, party, methods } = booker;
  const request = {
    booking_id: dice.ids.uuid(),
    event_id: event.id,
    attendees: party.map(({ name, sex, accommodation }) => ({
      name,
      sex,
      accommodation,
      answers: {},
    })),
    total_minor: booker.totalMinor,
    method: methods[0],
  };
  stage.count('booking');
  // Those who find no room come back for the places that others have let go.
  while (!(await ask(stage, booker, 'book', (ctx) => book(ctx, request, caller)))) {
    if (event.calledOff || dice.chance(0.25)) return;
    await timeline.sleep(dice.between(MINUTE_MS, HOLD_MS));
  }

  if (!booker.dawdles && dice.chance(0.08)) {
    await timeline.sleep(dice.between(0, 30 * SECOND_MS));
    return cancelBooking(stage, booker, party);
  }
  await payOnScreen(stage, booker);
  if (booker.dawdles) await look(stage, booker);
  if (booker.shown?.status !== 'confirmed' || !dice.chance(0.3)) return;
  await timeline.sleep(dice.between(0, dice.pick([MINUTE_MS, HOLD_MS, DAY_MS])));
  if (!booker.leaving)
    await cancelBooking(stage, booker, party.slice(0, dice.between(1, party.length)));
}
