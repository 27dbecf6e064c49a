import { CalendarSync } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { isFault } from '#common/giving/recurring/plans.ts';
import { Row, Rows } from '#src/components/rows.tsx';
import { nextDueDay } from '#src/features/giving/recurring/coming-dates.ts';
import { ChargeWarning } from '#src/features/giving/recurring/plan-notices.tsx';
import { PlanRow } from '#src/features/giving/recurring/plan-row.tsx';
import { usePlans } from '#src/features/giving/recurring/use-plans.ts';

/** The recurring offering that falls due next, and any that needs its member. */
export function NextRecurring(): ReactElement | null {
  const { t } = useTranslation();
  const views = usePlans().data;
  if (!views) return null;
  const [next] = views
    .filter((view) => nextDueDay(view))
    .sort((a, b) => (nextDueDay(a) ?? '').localeCompare(nextDueDay(b) ?? ''));
  const shown = views.filter(
    (view) =>
      view === next ||
      view.waiting.length + view.refused.length > 0 ||
      (view.plan.status === 'paused' && isFault(view.plan.problem)),
  );
  return (
    <>
      {shown.map((view) => (
        <ChargeWarning key={view.plan._id} view={view} />
      ))}
      <Rows title={t('recurring.title')}>
        {shown.map((view) => (
          <PlanRow key={view.plan._id} view={view} />
        ))}
        {shown.length === 0 && (
          <Row
            icon={CalendarSync}
            label={t(views.length > 0 ? 'recurring.none_due' : 'recurring.set_up')}
            to="/recurring-offering"
          />
        )}
      </Rows>
    </>
  );
}
