import { CircleAlert, Hourglass, Info, RefreshCw, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Plan } from '#common/giving/api/recurring.ts';
import { isFault } from '#common/giving/recurring/plans.ts';
import { dayIn, daysBetween, formatDay } from '#common/platform/days.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { Notice } from '#src/components/notice.tsx';
import { failureText } from '#src/lib/failure-text.ts';
import { todayIn } from '#src/lib/format-time.ts';
import { useReportStorageFailure, useStorageUnavailable } from '#src/lib/use-storage-state.ts';
import type { PlanOrder } from '#src/offline/database.ts';
import { dropOrders, pendingStatus, type PlanView } from './use-plans.ts';

/** A phone that has been offline this long may well stay so until the charge. */
const WARN_DAYS_AHEAD = 7;

/** Warns that a card will be charged, or has been, because the change that would stop it is still on this phone. */
export function ChargeWarning({ view }: { view: PlanView }): ReactElement | null {
  const { t } = useTranslation();
  const { plan, waiting } = view;
  const { method, total_minor, currency, church } = plan;
  // A change that is on its first try will most likely be through in a moment.
  const stuck = waiting.some(({ failures }) => failures > 0);
  const stopsAll = pendingStatus(view) !== 'active';
  const retry = stopsAll ? plan.history.find((period) => period.retry_at)?.retry_at : undefined;
  const skipped = waiting.filter(({ action }) => action === 'skip').map(({ day }) => day);
  const [day] = [
    retry && dayIn(new Date(retry), church.time_zone),
    ...(stopsAll ? [plan.next_day] : skipped),
  ]
    .filter((each) => typeof each === 'string')
    .sort();
  if (!stuck || day === undefined || method.kind !== 'card') return null;
  const daysLeft = daysBetween(todayIn(church.time_zone), day);
  const values = { amount: formatMoney(total_minor, currency), date: formatDay(day) };
  return (
    <div role="alert">
      <Notice tone={daysLeft <= WARN_DAYS_AHEAD ? 'bad' : 'waiting'} icon={TriangleAlert}>
        {t(daysLeft < 0 ? 'recurring.due_passed' : 'recurring.due_before_sent', values)}
      </Notice>
    </div>
  );
}

function Problem({ plan }: { plan: Plan }): ReactElement | null {
  const { t } = useTranslation();
  if (!plan.problem) return null;
  const aboutCard = plan.problem === 'declined' || plan.problem.startsWith('card_');
  return (
    <Notice
      tone={plan.status === 'paused' && isFault(plan.problem) ? 'bad' : 'neutral'}
      icon={CircleAlert}
    >
      <strong className="block">{t(`recurring.problem.${plan.problem}`)}</strong>
      {aboutCard && t('recurring.mend_card')}
    </Notice>
  );
}

/** All that a member must know of a plan before its figures: what is waiting, refused or wrong. */
export function PlanNotices({ view }: { view: PlanView }): ReactElement {
  const { t } = useTranslation();
  const reportWrite = useReportStorageFailure();
  const storageUnavailable = useStorageUnavailable();
  const { plan, waiting, refused } = view;
  const what = ({ action, day }: PlanOrder): string =>
    t(`recurring.order.${action}`, { date: formatDay(day ?? '') });
  const retryAt = plan.history.find((period) => period.retry_at)?.retry_at;
  return (
    <div aria-live="polite" className="flex flex-col gap-2 empty:hidden">
      {/* On its first try the badge says enough, and a notice that came and went would move the buttons. */}
      {waiting
        .filter(({ failures }) => failures > 0)
        .map((order) => (
          <Notice key={order.key} tone="waiting" icon={Hourglass}>
            <strong className="block">{t('recurring.waiting', { change: what(order) })}</strong>
            {t(storageUnavailable ? 'gift.not_saved' : 'recurring.waiting_text')}
          </Notice>
        ))}
      <ChargeWarning view={view} />
      {refused.map((order) => (
        <Notice key={order.key} tone="bad" icon={CircleAlert}>
          <strong className="block">{t('recurring.refused', { change: what(order) })}</strong>
          {order.failure && failureText(t, order.failure)}
          <Button className="mt-2 text-ink" onClick={() => reportWrite(dropOrders([order]))}>
            {t('shell.close')}
          </Button>
        </Notice>
      ))}
      <Problem plan={plan} />
      {plan.charge_in_progress && plan.status !== 'active' && plan.status !== 'starting' && (
        <Notice tone="waiting" icon={Info}>
          {t('recurring.in_progress')}
        </Notice>
      )}
      {retryAt && plan.status !== 'paused' && (
        <Notice tone="waiting" icon={RefreshCw}>
          {t('recurring.will_retry', {
            date: formatDay(dayIn(new Date(retryAt), plan.church.time_zone)),
          })}
        </Notice>
      )}
      {plan.first_gift && (
        <Notice tone="waiting" icon={Info}>
          {t('recurring.starting_text')}
        </Notice>
      )}
    </div>
  );
}
