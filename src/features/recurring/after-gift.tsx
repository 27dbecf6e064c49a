import { CalendarSync } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Row, Rows } from '#src/components/rows.tsx';
import type { OutboxGift } from '#src/offline/database.ts';
import { InstallCard } from '../install/install-card.tsx';
import { PushOffer } from '../notifications/push-offer.tsx';
import { PlanRow } from './plan-row.tsx';
import { usePlans } from './use-plans.ts';

/** A member has just seen that giving works: the moment to show what repeats, and to offer notifications. */
export function AfterGift({ gift }: { gift: OutboxGift }): ReactElement {
  const { t } = useTranslation();
  const planId = gift.state?.gift?.recurring_id;
  const views = usePlans().data ?? [];
  const own = views.some(({ plan }) => plan._id === planId);
  // They may have saved this card in order to mend one.
  const toMend = gift.terms?.save_method
    ? views.filter(({ plan }) => plan.status === 'paused' && plan.problem)
    : [];
  return (
    <>
      {own && (
        <Rows>
          <Row
            icon={CalendarSync}
            label={t('recurring.see_it')}
            to={`/recurring-offering/${planId}`}
          />
        </Rows>
      )}
      {toMend.length > 0 && (
        <Rows title={t('recurring.title')}>
          {toMend.map((view) => (
            <PlanRow key={view.plan._id} view={view} />
          ))}
        </Rows>
      )}
      <PushOffer otherwise={<InstallCard />} />
    </>
  );
}
