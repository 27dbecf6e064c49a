import { tzOffset } from '@date-fns/tz';
import type { PlanProblem } from '#common/giving/recurring/plans.ts';
import { nextDays } from '#common/giving/recurring/schedule.ts';
import { addDays } from '#common/platform/days.ts';
import { addMs, DAY_MS, MINUTE_MS } from '#common/platform/durations.ts';
import { todayAt } from '#server/churches/core/local-day.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { PlanRow } from '../core/tables/recurring.ts';
import type { PlanWithChurch } from './plan-store.ts';

/** How long before a card is charged its member is told. */
const REMIND_BEFORE_MS = 2 * DAY_MS;

/**
 * A time that the clocks jump over is taken an hour later, and one that comes twice is taken the
 * first time. `TZDate` is no use here: near a change, its answer depends on the server's own zone.
 */
export function instantOf(day: string, time: string, timeZone: string): Date {
  const wallMs = Date.parse(`${day}T${time}Z`);
  const byOffsetAt = (ms: number): number => wallMs - tzOffset(timeZone, new Date(ms)) * MINUTE_MS;
  const [before, after] = [byOffsetAt(wallMs - DAY_MS), byOffsetAt(wallMs + DAY_MS)];
  return new Date([before, after].find((ms) => byOffsetAt(ms) === ms) ?? before);
}

export function dueAt({ plan, church }: PlanWithChurch, day: string): Date {
  return instantOf(day, plan.time, church.timeZone);
}

/** What makes a plan active from its first date on or after a day; or ended, if there is none. */
export function activeFrom(whole: PlanWithChurch, from: string): Partial<PlanRow> {
  const [nextDay] = nextDays(whole.plan, from, 1);
  if (nextDay === undefined) return { status: 'ended', problem: null, nextDay: null, wakeAt: null };
  const leadMs = whole.plan.method === 'card' ? REMIND_BEFORE_MS : 0;
  return {
    status: 'active',
    problem: null,
    nextDay,
    wakeAt: addMs(dueAt(whole, nextDay), -leadMs),
  };
}

/** A paused plan wakes only to end. */
export function paused(
  { plan, church }: PlanWithChurch,
  problem: PlanProblem | null,
): Partial<PlanRow> {
  const wakeAt =
    plan.endDay === null ? null : instantOf(addDays(plan.endDay, 1), '00:00', church.timeZone);
  return { status: 'paused', problem, nextDay: null, wakeAt };
}

/** Today, unless today's time has passed. */
export function firstDayAhead(ctx: LocalContext, whole: PlanWithChurch): string {
  const today = todayAt(ctx, whole.church);
  return dueAt(whole, today) > ctx.clock.now() ? today : addDays(today, 1);
}
