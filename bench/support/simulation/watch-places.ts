import type { ShownAttendee, ShownBooking } from '#common/events/api/bookings.ts';
import { admits, type BlockSex } from '#common/events/kinds.ts';
import { groupBy } from '#common/platform/group-by.ts';
import type { Booker } from './bookers.ts';
import { BLOCKS, type Gathering } from './events.ts';
import type { Stage } from './stage.ts';

/** What is wrong with giving places to all of these at once. */
export function overselling(event: Gathering, placed: ShownAttendee[]): string[] {
  const sleepers = placed.filter(({ accommodation, bed }) => accommodation ?? bed);
  const blocks = groupBy(sleepers, ({ bed }) => bed?.block as BlockSex | undefined);
  const faults = [...blocks].flatMap(([block, own]) => {
    if (!block) return `${own.length} have no bed`;
    if (own.length > event.bedsInBlock)
      return `${own.length} share ${event.bedsInBlock} beds (${BLOCKS[block].type}, ${block})`;
    return own.every(({ sex }) => admits(block, sex)) ? [] : `the ${block} block has the other sex`;
  });
  if (placed.length > event.capacity)
    faults.push(`${placed.length} share ${event.capacity} places`);
  return faults.map((fault) => `Never oversold: ${fault} (event ${event.id})`);
}

/** Those who may rely on what they were last shown: they have not set out to leave, and their money has not gone back. */
function relying(booker: Booker, shown: ShownBooking, nowMs: number): ShownAttendee[] {
  const { leaving, charges } = booker;
  const stands = shown.status === 'confirmed' || Date.parse(shown.hold_until ?? '') > nowMs;
  if (!stands || booker.turnedAway || charges.some(({ status }) => status === 'reversed'))
    return [];
  return shown.attendees.filter(
    ({ name, status }) =>
      status !== 'cancelled' && !leaving?.guests.some((each) => each.name === name),
  );
}

/** Judges each answer as it is given, beside the last that every other member at its event was given. */
export function watchPlaces(
  { problems, timeline }: Stage,
  booker: Booker,
  shown: ShownBooking,
): void {
  const { event } = booker;
  event.promised.set(booker, shown);
  if (event.calledOff) return;
  const placed = [...event.promised].flatMap(([each, last]) =>
    relying(each, last, timeline.nowMs()),
  );
  problems.push(...overselling(event, placed).filter((problem) => !problems.includes(problem)));
}
