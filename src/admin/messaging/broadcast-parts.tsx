import type { TFunction } from 'i18next';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Broadcast } from '#common/messaging/api/broadcasts.ts';
import { Badge } from '#src/components/badge.tsx';
import { TabbedPage } from '#src/staff/section-tabs.tsx';

const TONES_BY_STATUS = { sending: 'pending', sent: 'completed', cancelled: 'cancelled' };

export function MessagesPage({ children }: { children: ReactNode }): ReactElement {
  const { t } = useTranslation();
  return (
    <TabbedPage
      title={t('console.menu.messages')}
      tabs={[
        { to: '/admin/messages', label: t('outreach.sms.title') },
        { to: '/admin/messages/templates', label: t('outreach.wording.title') },
      ]}
    >
      {children}
    </TabbedPage>
  );
}

export function audienceName(
  t: TFunction,
  { level, audience_name, staff_only }: Pick<Broadcast, 'level' | 'audience_name' | 'staff_only'>,
): string {
  const name = level ? t(`outreach.sms.every.${level}`) : audience_name;
  return staff_only ? t('outreach.sms.staff_of', { name }) : name;
}

export function BroadcastBadge({
  broadcast: { status, held_by, counts },
}: {
  broadcast: Broadcast;
}): ReactElement {
  const { t } = useTranslation();
  if (held_by) return <Badge status="attention" label={t('outreach.sms.held')} />;
  if (status === 'sent' && counts.rejected + counts.undelivered + counts.unconfirmed > 0)
    return <Badge status="attention" label={t('outreach.sms.finished_with_problems')} />;
  return <Badge status={TONES_BY_STATUS[status]} label={t(`outreach.sms.status.${status}`)} />;
}

/** An SMS as a phone shows it. */
export function SmsBubble({ text }: { text: string }): ReactElement {
  return (
    <p className="max-w-sm rounded-2xl rounded-bl-sm bg-well p-3 wrap-anywhere whitespace-pre-wrap">
      {text}
    </p>
  );
}
