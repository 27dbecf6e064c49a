import type { TFunction } from 'i18next';
import type { Repeat } from '#common/giving/api/giving.ts';
import { faultOf, nextDays } from '#common/giving/recurring/schedule.ts';
import { isDay } from '#src/components/day-range-fields.tsx';
import type { RepeatDraft } from '../give/gift-draft.ts';

export const MONTHLY: RepeatDraft = { frequency: 'monthly', start: '', end: '', time: '' };

export interface ReadRepeat {
  repeat: Repeat & { start_day: string };
  /** The first few dates, if the schedule is valid. */
  days: string[];
  problems: { start?: string; end?: string };
}

/** `earliest` is today, or the start of a plan that is already under way. */
export function readRepeat(
  t: TFunction,
  { frequency, start, end, time }: RepeatDraft,
  today: string,
  earliest = today,
): ReadRepeat {
  const schedule = { frequency, startDay: start || today, endDay: end || null };
  const repeat = {
    frequency,
    start_day: schedule.startDay,
    end_day: schedule.endDay,
    time: time || undefined,
  };
  const fault = faultOf(schedule, earliest < today && earliest === start ? earliest : today);
  const problems: ReadRepeat['problems'] = {};
  if (fault) problems[fault === 'end_before_start' ? 'end' : 'start'] = t(`errors.${fault}`);
  if (!isDay(schedule.startDay)) problems.start ??= t('recurring.not_a_date');
  if (end && (!isDay(end) || end < today)) problems.end ??= t('recurring.not_a_date');
  return {
    repeat,
    problems,
    days: Object.keys(problems).length > 0 ? [] : nextDays(schedule, today, 3),
  };
}
