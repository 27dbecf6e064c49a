import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { ShownSettlement } from '#common/payments/api/church-settlements.ts';
import { Badge } from '#src/components/badge.tsx';

export function SettlementBadges({
  settlement: { status, flags, flagged, returned_at: returnedAt },
}: {
  settlement: ShownSettlement;
}): ReactElement {
  const { t } = useTranslation();
  return (
    <span className="inline-flex flex-wrap justify-end gap-1">
      <Badge
        status={status === 'processing' ? 'pending' : status}
        label={t(returnedAt ? 'church.payout_returned' : `church.settlement_status.${status}`)}
      />
      {flags.map(
        (flag) =>
          flag !== 'failed' && (
            <Badge
              key={flag}
              status={flagged ? 'danger' : 'archive'}
              label={t(`church.flag.${flag}`)}
            />
          ),
      )}
      {flags.length > 0 && !flagged && <Badge status="completed" label={t('church.looked_into')} />}
    </span>
  );
}
