import { isDeepStrictEqual } from 'node:util';
import { and, eq, gte, inArray, isNull } from 'drizzle-orm';
import type { PlanChanges } from '#common/giving/api/recurring.ts';
import { fallsOn, nextDays, type Schedule } from '#common/giving/recurring/schedule.ts';
import { todayAt } from '#server/churches/core/local-day.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { planPeriods, type PlanRow } from '../core/tables/recurring.ts';
import { assertChangeable, type PlanChange } from './change-plan.ts';
import { activeFrom, firstDayAhead, paused } from './plan-clock.ts';
import {
  auditPlan,
  firstUnusedDay,
  linesOf,
  updatePlan,
  writeLines,
  type PlanWithChurch,
} from './plan-store.ts';
import { auditedTerms, readPlanMethod, readPrice, assertValidSchedule } from './read-terms.ts';

/** A start that leaves the next charge where it is. Skipped dates before that stay on show if they still fit. */
async function startFor(
  tx: LocalContext,
  whole: PlanWithChurch,
  frequency: Schedule['frequency'],
): Promise<string> {
  const plan = { ...whole.plan, endDay: null };
  const from = firstDayAhead(tx, whole);
  const [first = from] = nextDays(plan, from, 1);
  const next = (await firstUnusedDay(tx.db, plan, from)) ?? first;
  const fromFirst = await firstUnusedDay(tx.db, { ...plan, frequency, startDay: first }, first);
  return fromFirst === next ? first : next;
}

/** The dates change only with the frequency or the start. Then they count afresh, from a day that is still ahead. */
async function readSchedule(
  tx: LocalContext,
  whole: PlanWithChurch,
  asked: PlanChanges,
): Promise<Schedule & { moved: boolean }> {
  const { plan, church } = whole;
  const { frequency = plan.frequency, end_day: endDay = plan.endDay } = asked;
  const today = todayAt(tx, church);
  const moved =
    frequency !== plan.frequency || (asked.start_day ?? plan.startDay) !== plan.startDay;
  if (!moved) {
    // An end may come before the next date, which ends the plan, but not in the past.
    const earliest = plan.startDay > today ? plan.startDay : today;
    if (endDay !== plan.endDay)
      assertValidSchedule({ frequency, startDay: earliest, endDay }, today);
    return { frequency, startDay: plan.startDay, endDay, moved };
  }
  const schedule = {
    frequency,
    startDay: asked.start_day ?? (await startFor(tx, whole, frequency)),
    endDay,
  };
  assertValidSchedule(schedule, today);
  return { ...schedule, moved };
}

/** A skipped date stays skipped if the new schedule falls on it too. */
async function dropStraySkips(tx: LocalContext, { plan, church }: PlanWithChurch): Promise<void> {
  const ahead = and(
    eq(planPeriods.planId, plan.id),
    gte(planPeriods.day, todayAt(tx, church)),
    isNull(planPeriods.giftId),
  );
  const stray = (await tx.db.select().from(planPeriods).where(ahead))
    .map(({ day }) => day)
    .filter((day) => !fallsOn({ ...plan, endDay: null }, day));
  await tx.db.delete(planPeriods).where(and(ahead, inArray(planPeriods.day, stray)));
}

export function editPlan(asked: PlanChanges): PlanChange {
  return async (tx, whole, who) => {
    const { plan: before, church } = whole;
    const { id, currency } = before;
    assertChangeable(before);
    const oldLines = await linesOf(tx.db, id);
    const {
      lines = oldLines,
      cover_fee = before.coverFee,
      total_minor,
      time = before.time,
    } = asked;
    const { moved, ...schedule } = await readSchedule(tx, whole, asked);
    const from = moved ? schedule.startDay : (before.nextDay ?? todayAt(tx, church));
    const repriced = asked.lines !== undefined || asked.cover_fee !== undefined;

    const plan: PlanRow = {
      ...before,
      ...schedule,
      ...(repriced &&
        (await readPrice(tx, church.id, { lines, currency, cover_fee, total_minor }))),
      ...(asked.method && (await readPlanMethod(tx, asked.method, before, from))),
      time,
      note: asked.note === undefined ? before.note : asked.note || null,
      anonymous: asked.anonymous ?? before.anonymous,
    };
    if (isDeepStrictEqual([plan, lines], [before, oldLines])) return;
    if (asked.lines) await writeLines(tx.db, id, lines);
    const next = { plan, church };
    if (moved) await dropStraySkips(tx, next);
    const timing =
      before.status === 'active' ? activeFrom(next, from) : paused(next, before.problem);
    const after = await updatePlan(tx, before, { ...plan, ...timing });
    await auditPlan(tx, before, 'changed', {
      ...who,
      before: auditedTerms(before, oldLines),
      after: auditedTerms(after, lines),
    });
  };
}
