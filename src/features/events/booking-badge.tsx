import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { BookingStatus } from '#common/events/kinds.ts';
import { Badge } from '#src/components/badge.tsx';

const GROUPS: Record<BookingStatus, string> = {
  held: 'pending',
  confirmed: 'confirmed',
  expired: 'expired',
  unplaced: 'flagged',
  cancelled: 'cancelled',
};

export function BookingBadge({ status }: { status: BookingStatus }): ReactElement {
  const { t } = useTranslation();
  return <Badge status={GROUPS[status]} label={t(`events.status.${status}`)} />;
}
