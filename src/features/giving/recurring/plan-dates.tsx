import { CalendarDays, CalendarX } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Plan } from '#common/giving/api/recurring.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Badge } from '#src/components/badge.tsx';
import { Button } from '#src/components/button.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { useReportStorageFailure } from '#src/lib/use-storage-state.ts';
import { comingDates, type ComingDate } from './coming-dates.ts';
import { queueOrder, type PlanView } from './use-plans.ts';

/** Put back appears where Skip was, and the second half of a double tap must not press it. */
const DOUBLE_TAP_MS = 700;

function weekdayOf(day: string, language: string): string {
  return new Date(day).toLocaleDateString(language, { weekday: 'long', timeZone: 'UTC' });
}

export function NextDates({ view }: { view: PlanView }): ReactElement | null {
  const { t, i18n } = useTranslation();
  const reportWrite = useReportStorageFailure();
  const dates = comingDates(view);
  const next = dates.find(({ skipped }) => !skipped);
  const lastTapAt = useRef(-Infinity);
  function toggle(
    { day, skipped }: Omit<ComingDate, 'waiting'>,
    { timeStamp, detail }: MouseEvent,
  ): void {
    if (detail < 2 && timeStamp - lastTapAt.current > DOUBLE_TAP_MS)
      reportWrite(queueOrder(view.plan._id, skipped ? 'unskip' : 'skip', day));
    lastTapAt.current = timeStamp;
  }
  if (dates.length === 0) return null;
  return (
    <Rows title={t('recurring.next_dates')}>
      {dates.map(({ day, skipped, waiting }) => (
        <Row
          key={day}
          icon={skipped ? CalendarX : CalendarDays}
          label={formatDay(day)}
          detail={
            waiting
              ? t('recurring.waiting_badge')
              : skipped
                ? t('recurring.outcome.skipped')
                : weekdayOf(day, i18n.language)
          }
          end={
            (skipped || day === next?.day) && (
              <Button
                look="quiet"
                className="-my-1 -mr-3 shrink-0 text-sm"
                onClick={({ nativeEvent }) => toggle({ day, skipped }, nativeEvent)}
              >
                {t(skipped ? 'recurring.unskip' : 'recurring.skip')}
              </Button>
            )
          }
        />
      ))}
    </Rows>
  );
}

export function PlanHistory({ plan: { history, currency } }: { plan: Plan }): ReactElement | null {
  const { t } = useTranslation();
  if (history.length === 0) return null;
  return (
    <Rows title={t('recurring.history')}>
      {history.map(({ day, outcome, gift }) => (
        <Row
          key={day}
          label={formatDay(day)}
          to={
            gift &&
            (outcome === 'success' || outcome === 'refunded'
              ? `/home?gift=${gift._id}`
              : `/give/${gift.reference}`)
          }
          end={
            <span className="flex shrink-0 flex-col items-end font-semibold tabular-nums">
              {gift && formatMoney(gift.total_minor, currency)}{' '}
              <Badge
                status={outcome}
                label={t(
                  outcome === 'skipped' || outcome === 'missed'
                    ? `recurring.outcome.${outcome}`
                    : `home.status.${outcome}`,
                )}
              />
            </span>
          }
        />
      ))}
    </Rows>
  );
}
