import { addDays, addMonths, formatDay } from '#common/platform/days.ts';
import { startOfPeriod, type DateSpan } from '#common/platform/periods.ts';

export const MONTH = /^20\d\d-(?:0[1-9]|1[0-2])$/u;

export const CLOSINGS = ['month_end', 'first_sunday'] as const;
export type Closing = (typeof CLOSINGS)[number];

/** Months are `YYYY-MM`, and a rule holds through its last. */
export interface RuleDates {
  fromMonth: string;
  toMonth: string | null;
  closing: Closing;
}

export function monthOf(day: string): string {
  return day.slice(0, 7);
}

export function shiftMonth(month: string, months: number): string {
  return monthOf(addMonths(`${month}-01`, months));
}

export function monthsFrom(first: string, last: string): string[] {
  const months: string[] = [];
  for (let month = first; month <= last; month = shiftMonth(month, 1)) months.push(month);
  return months;
}

export function closingDay(month: string, closing: Closing): string {
  const monthEnd = addDays(`${shiftMonth(month, 1)}-01`, -1);
  return closing === 'month_end' ? monthEnd : startOfPeriod('week', addDays(monthEnd, 7));
}

export function ruleIn<Rule extends RuleDates>(
  rules: readonly Rule[],
  month: string,
): Rule | undefined {
  return rules.find(({ fromMonth, toMonth }) => fromMonth <= month && month <= (toMonth ?? month));
}

/** The months between the first rule and the last that have none. */
export function gapMonths(rules: readonly RuleDates[]): string[] {
  const starts = rules.map(({ fromMonth }) => fromMonth).toSorted();
  const [first, last] = [starts[0], starts.at(-1)];
  if (first === undefined || last === undefined) return [];
  return monthsFrom(first, last).filter((month) => !ruleIn(rules, month));
}

/** The rule that must end just before one that is to begin in `fromMonth`, and began in `oldFromMonth`. */
export function ruleToEnd<Rule extends RuleDates>(
  others: readonly Rule[],
  fromMonth: string,
  oldFromMonth: string | undefined,
): Rule | undefined {
  const isPutOff = oldFromMonth !== undefined && oldFromMonth < fromMonth;
  const previous =
    ruleIn(others, fromMonth) ??
    (isPutOff && !ruleIn(others, shiftMonth(fromMonth, -1))
      ? ruleIn(others, shiftMonth(oldFromMonth, -1))
      : undefined);
  return previous && previous.fromMonth < fromMonth ? previous : undefined;
}

export type RuledMonth<Rule> = DateSpan & { month: string; rule: Rule };

/** Every month that has a rule and has begun, oldest first. Each begins when the one before it closed. */
export function ruledMonths<Rule extends RuleDates>(
  rules: readonly Rule[],
  today: string,
): RuledMonth<Rule>[] {
  const [first] = rules.map(({ fromMonth }) => fromMonth).toSorted();
  if (first === undefined) return [];
  return monthsFrom(first, monthOf(today)).flatMap((month) => {
    const rule = ruleIn(rules, month);
    const before = shiftMonth(month, -1);
    const from = addDays(closingDay(before, ruleIn(rules, before)?.closing ?? 'month_end'), 1);
    return rule && from <= today ? { month, rule, from, to: closingDay(month, rule.closing) } : [];
  });
}

/** The weeks of a period, from Sunday, with the first and last cut to fit it. */
export function weeksOf({ from, to }: DateSpan): DateSpan[] {
  const weeks: DateSpan[] = [];
  for (let day = from; day <= to;) {
    const saturday = addDays(startOfPeriod('week', day), 6);
    weeks.push({ from: day, to: saturday < to ? saturday : to });
    day = addDays(saturday, 1);
  }
  return weeks;
}

export function formatDateSpan({ from, to }: DateSpan): string {
  return from === to ? formatDay(from) : `${formatDay(from)} – ${formatDay(to)}`;
}
