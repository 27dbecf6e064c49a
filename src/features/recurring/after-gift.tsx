import { CalendarSync } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Row, Rows } from '#src/components/rows.tsx';
import type { OutboxGift } from '#src/offline/database.ts';
import { InstallCard } from '../install/install-card.tsx';
import { PushOffer } from '../notifications/push-offer.tsx';
import { usePlans } from './use-plans.ts';

/** A member has just seen that giving works: the moment to show what repeats, and to offer notifications. */
export function AfterGift({ gift }: { gift: OutboxGift }): ReactElement {
  const { t } = useTranslation();
  const planId = gift.state?.gift?.recurring_id;
  const own = usePlans().data?.some(({ plan }) => plan._id === planId);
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
      <PushOffer otherwise={<InstallCard />} />
    </>
  );
}
