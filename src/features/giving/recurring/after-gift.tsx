import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { PushOffer } from '#src/features/identity/notifications/push-offer.tsx';
import { InstallCard } from '#src/features/platform/install/install-card.tsx';
import type { OutboxGift } from '#src/offline/database.ts';
import { PlanRows } from './plan-row.tsx';
import { usePlans } from './use-plans.ts';

/** A member has just seen that giving works: the moment to show what repeats, and to offer notifications. */
export function AfterGift({ gift }: { gift: OutboxGift }): ReactElement {
  const { t } = useTranslation();
  const planId = gift.state?.gift?.recurring_id;
  const views = usePlans().data ?? [];
  // They may also have saved this card to fix a paused plan.
  const shown = views.filter(
    ({ plan }) =>
      plan._id === planId || (gift.terms?.save_method && plan.status === 'paused' && plan.problem),
  );
  return (
    <>
      <PlanRows title={t('recurring.title')} views={shown} />
      <PushOffer otherwise={<InstallCard />} />
    </>
  );
}
