import {
  Church,
  CircleCheck,
  Flag,
  Landmark,
  LifeBuoy,
  MailWarning,
  Scale,
  ServerCrash,
  ShieldQuestion,
  Tickets,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Concern } from '#common/console/api/admin-home.ts';
import { Badge } from '#src/components/badge.tsx';
import { Row, Rows } from '#src/components/rows.tsx';
import { formatCount } from '#src/staff/format.ts';

/** Those that can cost money come first. */
const CONCERNS: [Concern, LucideIcon, path: string][] = [
  ['disputes', Scale, 'flagged/disputes'],
  ['flagged_payments', Flag, 'flagged'],
  ['flagged_settlements', Landmark, 'settlements?flagged=true'],
  ['bookings', Tickets, 'events?attention=true'],
  ['payout_changes', Landmark, 'churches?payout_change_pending=true'],
  ['churches_waiting', Church, 'churches?status=pending'],
  ['unverified_subaccounts', ShieldQuestion, 'churches?subaccount_verified=false'],
  ['failed_jobs', ServerCrash, 'logs/errors?failed=true'],
  ['failed_messages', MailWarning, 'logs/messages?failed=true'],
  ['open_tickets', LifeBuoy, 'support?status=open'],
];

export function Attention({
  concerns,
}: {
  concerns: Partial<Record<Concern, number>>;
}): ReactElement {
  const { t } = useTranslation();
  const open = CONCERNS.filter(([name]) => (concerns[name] ?? 0) > 0);
  return (
    <Rows title={t('console.attention')}>
      {open.length === 0 && <Row icon={CircleCheck} label={t('console.all_clear')} />}
      {open.map(([name, icon, path]) => (
        <Row
          key={name}
          icon={icon}
          label={t(`console.concern.${name}`)}
          to={`/admin/${path}`}
          end={<Badge status="attention" label={formatCount(concerns[name] ?? 0)} />}
        />
      ))}
    </Rows>
  );
}
