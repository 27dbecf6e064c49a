import { BellRing, CreditCard } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Notice } from '#src/components/notice.tsx';
import { useSession } from '#src/lib/use-session.ts';

/** Says what will happen on each date, and warns if no reminder could reach the member. */
export function PaymentMethodNotice({
  byCard,
  children,
}: {
  byCard: boolean;
  children?: ReactNode;
}): ReactElement {
  const { t } = useTranslation();
  const { notification_channels: channels, meta } = useSession().user;
  const unreachable =
    !(channels.sms && meta.phone_verified) && !(channels.email && meta.email_verified);
  return (
    <Notice tone={unreachable ? 'waiting' : 'neutral'} icon={byCard ? CreditCard : BellRing}>
      {t(byCard ? 'recurring.by_card' : 'recurring.by_wallet')}
      {children} {unreachable && t('recurring.no_channel')}
    </Notice>
  );
}
