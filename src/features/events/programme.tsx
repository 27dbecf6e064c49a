import type { ReactElement, ReactNode } from 'react';
import type { Activity } from '#common/events/api/events.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { formatClock } from '#src/lib/format-clock.ts';
import { formatWeekday } from './event-labels.ts';

interface ProgrammeProps<Each> {
  activities: Each[];
  /** Stands at the end of each line. */
  actions?: (activity: Each) => ReactNode;
}

/** Activities by day. Their times are those at the event, wherever the phone is. */
export function Programme<Each extends Activity>({
  activities,
  actions,
}: ProgrammeProps<Each>): ReactElement {
  return (
    <>
      {[...groupBy(activities, ({ day }) => day)].map(([day, ofDay]) => (
        <section key={day}>
          <h3 className="mb-1.5 text-sm font-semibold tabular-nums">{formatWeekday(day)}</h3>
          <ul className="card divide-y divide-line">
            {ofDay.map((each) => (
              <li
                key={each._id}
                className="flex flex-wrap items-start justify-end gap-3 px-4 py-2.5"
              >
                <span className="w-18 shrink-0 text-sm/6 tabular-nums">
                  {formatClock(each.start_time)}{' '}
                  {each.end_time && (
                    <span className="block text-sm text-soft">{formatClock(each.end_time)}</span>
                  )}
                </span>
                <span className="min-w-0 grow basis-40 font-medium">
                  {each.title}{' '}
                  <span className="block text-sm font-normal whitespace-pre-line text-soft">
                    {[each.place, each.description].filter(Boolean).join('\n')}
                  </span>
                </span>
                {actions?.(each)}
              </li>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}
