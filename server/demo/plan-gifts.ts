import type { GiftRequest } from '#common/giving/api/giving.ts';
import { monthAfter } from '#common/giving/tithe-months.ts';
import { addMs, DAY_MS, HOUR_MS, MINUTE_MS } from '#common/platform/durations.ts';
import type { SeededAssembly } from './seed-churches.ts';

const WEEKS = 52;
const SERVICE_STARTS_MS = 9 * HOUR_MS;
const TITHES_CEDIS = [80, 100, 120, 150, 200, 250, 300, 450];
const OFFERINGS_CEDIS = [5, 10, 10, 20, 20, 25, 30, 50];
const NOTES = ['For a safe journey', 'Thanks for the new job', 'In memory of my mother'];

export type Random = () => number;

export interface PlannedGift {
  at: Date;
  request: Omit<GiftRequest, 'gift_id'>;
}

/** The Park-Miller generator, so that every demo tells the same story. */
export function seededRandom(seed: number): Random {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

function pick<Item>(random: Random, items: readonly Item[]): Item {
  const item = items[Math.floor(random() * items.length)];
  if (item === undefined) throw new RangeError('There is nothing to pick from');
  return item;
}

function planGift(
  random: Random,
  { church, members }: SeededAssembly,
  typeIds: string[],
  at: Date,
): PlannedGift {
  const member = pick(random, members);
  // Tithes follow pay day.
  const tithing = random() < (at.getUTCDate() <= 10 ? 0.7 : 0.2);
  const line = (ids: string[], cedis: number[]): GiftRequest['lines'][number] => ({
    offering_type_id: pick(random, ids),
    amount_minor: pick(random, cedis) * 100,
  });
  const lines = tithing ? [line(typeIds.slice(0, 1), TITHES_CEDIS)] : [];
  if (!tithing || random() < 0.3) {
    lines.push(line(random() < 0.6 ? typeIds.slice(1, 2) : typeIds.slice(2), OFFERINGS_CEDIS));
  }
  const byCard = church.timeZone !== 'Africa/Accra' || random() < 0.12;
  const known = tithing || random() < 0.6;
  return {
    at,
    request: {
      church_id: church.id,
      currency: church.currency,
      lines,
      cover_fee: random() < 0.3,
      method: byCard ? { kind: 'card' } : { kind: 'mobile_money', phone: member.phone },
      giver_present: true,
      tapped_at: at.toISOString(),
      giver: known ? { member_number: member.memberNumber } : undefined,
      anonymous: !known && random() < 0.3,
      note: random() < 0.05 ? pick(random, NOTES) : undefined,
    },
  };
}

/** A member who has missed a month or two says that the next tithe is for those as well. */
function addArrears(planned: PlannedGift[], titheId: string | undefined): void {
  const paidUpTo = new Map<string, string>();
  for (const { at, request } of planned.toSorted((a, b) => a.at.getTime() - b.at.getTime())) {
    const number = request.giver?.member_number;
    if (!number || request.lines[0]?.offering_type_id !== titheId) continue;
    const month = at.toISOString().slice(0, 7);
    const last = paidUpTo.get(number) ?? month;
    const owed = [-2, -1, 0].map((count) => monthAfter(month, count)).filter((each) => each > last);
    if (owed.length > 1) request.tithe_months = owed;
    paidUpTo.set(number, month);
  }
}

/** A year of Sundays up to now, with a few gifts midweek, growing as the habit spreads. */
export function planGifts(
  random: Random,
  assembly: SeededAssembly,
  typeIds: string[],
  now: Date,
): PlannedGift[] {
  const midnight = new Date(now.getTime() - (now.getTime() % DAY_MS));
  const planned: PlannedGift[] = [];
  for (let weeksAgo = WEEKS; weeksAgo >= 0; weeksAgo -= 1) {
    const sunday = addMs(midnight, -(midnight.getUTCDay() + 7 * weeksAgo) * DAY_MS);
    const growth = 1.25 - (1.1 * weeksAgo) / WEEKS;
    const count = Math.floor(assembly.giftsPerSunday * growth + random());
    for (let index = 0; index < count; index += 1) {
      const daysLater = random() < 0.8 ? 0 : pick(random, [1, 3, 5]);
      const afterMs =
        daysLater * DAY_MS + SERVICE_STARTS_MS + Math.floor(random() * 150 * MINUTE_MS);
      planned.push(planGift(random, assembly, typeIds, addMs(sunday, afterMs)));
    }
  }
  const past = planned.filter((gift) => gift.at < now);
  addArrears(past, typeIds[0]);
  return past;
}
