import { HOLD_MS } from '#common/events/limits.ts';
import { MINUTE_MS } from '#common/platform/durations.ts';
import type { Transaction } from '#sandbox/world.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import type { Assembly } from '../congregation.ts';
import { addBooker, bookAndPay, forgetBooking, type Booker } from './bookers.ts';
import { BACKUP_MS, serviceAt } from './calendar.ts';
import { planEvents } from './events.ts';
import { judgeBookings } from './judge-bookings.ts';
import { callOffEvent, seeToBookings } from './organisers.ts';
import type { Stage } from './stage.ts';

/** An event opens around each service, and takes this share of the bookings. The restore falls in the second, and the third is cancelled. */
const SHARES = [0.3, 0.5, 0.2];
const CANCELLED_WEEK = 2;
const BOOKINGS_PER_DAWDLER = 7;

/** Members who book places and beds at events, and the organisers who see to them. */
export interface Registrations {
  bookerOf(charge: Transaction): Booker | undefined;
  seeTo: () => Promise<void>;
  forgetUnrecoverable(): void;
  judge(): Promise<string[]>;
}

export async function startRegistrations(
  stage: Stage,
  admin: SignedInCaller,
  assemblies: Assembly[],
  total: number,
): Promise<Registrations> {
  const { dice, timeline } = stage;
  const counts = SHARES.map((share) => Math.ceil(total * share));
  // There is one place for each booking, and a party wants two, so each event fills.
  const events = await planEvents(
    stage,
    admin,
    counts.map((count) => Math.max(count, 3)),
  );
  const byEmail = new Map<string, Booker>();
  let lostAtMs = 0;

  for (const [week, event] of events.entries()) {
    const around = (fromMs: number, toMs: number): number =>
      serviceAt(week) + dice.between(fromMs, toMs) - timeline.nowMs();
    for (let index = 0; index < (counts[week] ?? 0); index += 1) {
      const dawdles = index % BOOKINGS_PER_DAWDLER === 1;
      const booker = await addBooker(
        stage,
        byEmail.size,
        dice.pick(assemblies).churchId,
        event,
        dawdles,
      );
      byEmail.set(booker.email, booker);
      // Dawdlers come first, so that their holds run out while the others want their places.
      const afterMs = dawdles ? around(-2 * HOLD_MS, -HOLD_MS) : around(-HOLD_MS, 8 * MINUTE_MS);
      timeline.after(afterMs, () => bookAndPay(stage, booker));
    }
    if (week === CANCELLED_WEEK)
      timeline.after(around(0, 8 * MINUTE_MS), () => callOffEvent(stage, admin, event));
  }

  const bookers = [...byEmail.values()];
  return {
    bookerOf: ({ email }) => byEmail.get(email),
    seeTo: () => seeToBookings(stage, admin, bookers),
    forgetUnrecoverable() {
      lostAtMs = timeline.nowMs();
      for (const booker of bookers) forgetBooking(stage, booker, BACKUP_MS);
    },
    judge: () => judgeBookings(stage, bookers, lostAtMs),
  };
}
