import { LogOut } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#src/components/button.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { useLiveQuery } from '#src/lib/use-live-query.ts';
import type { PlanOrder } from '#src/offline/database.ts';
import { listOrders } from '#src/offline/plan-orders.ts';
import { signOut } from '../auth/sign-out.ts';

const NONE: PlanOrder[] = [];

/** A change that is still waiting goes out only under its owner, so signing out could let a charge through. */
export function SignOutButton(): ReactElement {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const waiting = useLiveQuery(listOrders, NONE)?.some((order) => order.wish);
  return (
    <>
      <Button icon={LogOut} onClick={waiting ? () => setAsking(true) : signOut}>
        {t('auth.sign_out')}
      </Button>
      {asking && (
        <Confirm
          title={t('auth.sign_out')}
          text={t('recurring.sign_out_warning')}
          action={t('recurring.sign_out_anyway')}
          onConfirm={signOut}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
