import { CalendarSync } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { listAllPlans } from '#common/console/api/admin-money.ts';
import { listChurchPlans, type ChurchPlan } from '#common/giving/api/church-plans.ts';
import { PLAN_STATUSES } from '#common/giving/recurring/plans.ts';
import { formatDay } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Badge } from '#src/components/badge.tsx';
import { typesOf } from '#src/features/giving/recurring/plan-row.tsx';
import { statusFilter } from '#src/staff/filter-bar.tsx';
import { formatDayOf } from '#src/staff/format.ts';
import { ResourceList } from '../resource-list.tsx';
import { giverOf } from './gift-columns.tsx';
import { useMoneyScope } from './money-scope.ts';
import { PausePlan } from './pause-plan.tsx';

function PlanProblem({ plan }: { plan: ChurchPlan }): ReactElement | null {
  const { t } = useTranslation();
  if (plan.problem) return <>{t(`church.plan_problem.${plan.problem}`)}</>;
  return plan.retry_at ? (
    <>
      {t('church.plan_retry', {
        date: formatDayOf(plan.retry_at, plan.church.time_zone),
      })}
    </>
  ) : null;
}

export function PlanList(): ReactElement {
  const { t, i18n } = useTranslation();
  const { api, at, may, manyChurches, churchFilter } = useMoneyScope();
  const title = t('church.recurring_offerings');
  const day = (value: string | null): ReactNode =>
    value && <span className="whitespace-nowrap">{formatDay(value)}</span>;
  return (
    <ResourceList
      label={title}
      call={{ church: listChurchPlans, admin: listAllPlans }[api]}
      scope={at}
      searchLabel={t('history.search')}
      exportable
      filters={[
        ...churchFilter,
        statusFilter(t, PLAN_STATUSES, (value) => t(`recurring.status.${value}`)),
        {
          name: 'in_trouble',
          label: t('church.trouble'),
          choices: [{ value: 'true', label: t('church.in_trouble') }],
        },
      ]}
      empty={{ icon: CalendarSync, title: t('recurring.empty'), text: t('church.no_plans') }}
      columns={[
        may.view_givers && {
          title: t('church.giver'),
          card: 'title',
          cell: (plan) => giverOf(t, plan),
        },
        manyChurches && {
          title: t('home.church.title'),
          card: 'title',
          cell: (plan) => plan.church.name,
        },
        { title: t('give.offering_type'), cell: (plan) => typesOf(plan.lines, i18n.language) },
        {
          title: t('recurring.how_often'),
          cell: (plan) => t(`recurring.frequency.${plan.frequency}`),
        },
        { title: t('gift.method'), cell: (plan) => t(`give.method.${plan.method.kind}`) },
        { title: t('church.last_paid'), cell: (plan) => day(plan.last_paid_day) },
        { title: t('church.next_due'), cell: (plan) => day(plan.next_day) },
        {
          title: t('give.amount'),
          sort: 'amount',
          amount: (plan) => formatMoney(plan.total_minor, plan.currency),
        },
        {
          status: ({ status, in_trouble }) => (
            <Badge
              status={in_trouble ? 'attention' : status}
              label={t(`recurring.status.${status}`)}
            />
          ),
        },
        {
          title: t('church.trouble'),
          cell: (plan) =>
            (plan.in_trouble || plan.status === 'paused') && <PlanProblem plan={plan} />,
        },
        may.refund === true && {
          title: t('church.pause_plan.column'),
          cell: (plan) => plan.status === 'active' && <PausePlan plan={plan} />,
        },
      ]}
    />
  );
}
