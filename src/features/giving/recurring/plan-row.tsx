import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { isFault } from '#common/giving/recurring/plans.ts';
import { formatDay } from '#common/platform/days.ts';
import { nameIn, type Names } from '#common/platform/languages.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Badge } from '#src/components/badge.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { nextDueDay } from './coming-dates.ts';
import type { PlanView } from './use-plans.ts';

export function typesOf(lines: { names: Names }[], language: string): string {
  return lines.map(({ names }) => nameIn(names, language)).join(', ');
}

function StatusBadge({ plan }: Pick<PlanView, 'plan'>): ReactElement {
  const { t } = useTranslation();
  if (plan.status === 'paused' && isFault(plan.problem))
    return <Badge status="attention" label={t('recurring.needs_you')} />;
  return (
    <Badge
      status={plan.status === 'starting' ? 'pending' : plan.status}
      label={t(`recurring.status.${plan.status}`)}
    />
  );
}

export function PlanBadge({ view: { plan, waiting } }: { view: PlanView }): ReactElement {
  const { t } = useTranslation();
  if (waiting.length > 0) return <Badge status="pending" label={t('recurring.waiting_badge')} />;
  return <StatusBadge plan={plan} />;
}

export function PlanRow({ view }: { view: PlanView }): ReactElement {
  const { t, i18n } = useTranslation();
  const { _id, lines, frequency, total_minor, currency, church } = view.plan;
  const nextDay = nextDueDay(view);
  return (
    <Row
      to={`/recurring-offering/${_id}`}
      label={typesOf(lines, i18n.language)}
      detail={
        <>
          {t(`recurring.frequency.${frequency}`)} · {church.name}
          {nextDay && (
            <span className="block tabular-nums">
              {t('recurring.next_on', { date: formatDay(nextDay) })}
            </span>
          )}
          {view.waiting.map(({ key, action, day = '' }) => (
            <span key={key} className="block font-semibold text-ink tabular-nums">
              {t('recurring.waiting', {
                change: t(`recurring.order.${action}`, { date: formatDay(day) }),
              })}
            </span>
          ))}
        </>
      }
      end={
        <span className="flex shrink-0 flex-col items-end gap-0.5 font-semibold tabular-nums">
          {formatMoney(total_minor, currency)} <StatusBadge plan={view.plan} />
        </span>
      }
    />
  );
}

export function PlanRows({
  title,
  views,
}: {
  title?: string;
  views: PlanView[];
}): ReactElement | null {
  if (views.length === 0) return null;
  return (
    <Rows title={title}>
      {views.map((view) => (
        <PlanRow key={view.plan._id} view={view} />
      ))}
    </Rows>
  );
}
