import { Pause } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { pauseChurchPlan, type ChurchPlan } from '#common/giving/api/church-plans.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { joinDetails } from '#src/staff/format.ts';
import { useRunAction } from '#src/staff/mutation-feedback.ts';

export function PausePlan({ plan }: { plan: ChurchPlan }): ReactElement {
  const { t } = useTranslation();
  const runAction = useRunAction();
  const [asking, setAsking] = useState(false);
  const which = joinDetails(
    plan.giver?.name,
    formatMoney(plan.total_minor, plan.currency),
    t(`recurring.frequency.${plan.frequency}`),
  );
  const pause = (): void =>
    runAction({ call: pauseChurchPlan, params: { id: plan._id } }, t('church.pause_plan.done'));
  return (
    <>
      <Button
        icon={Pause}
        className="text-sm"
        aria-label={`${t('recurring.pause')}: ${which}`}
        onClick={() => setAsking(true)}
      >
        {t('recurring.pause')}
      </Button>
      {asking && (
        <Confirm
          title={t('church.pause_plan.title')}
          text={t('church.pause_plan.text')}
          action={t('recurring.pause')}
          onConfirm={pause}
          onClose={() => setAsking(false)}
        >
          <p className="font-semibold tabular-nums">{which}</p>
        </Confirm>
      )}
    </>
  );
}
