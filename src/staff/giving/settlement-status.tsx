import { Flag } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { ShownSettlement } from '#common/payments/api/church-settlements.ts';
import { Badge } from '#src/components/badge.tsx';
import { Notice } from '#src/components/notice.tsx';
import { useMoneyScope } from './money-scope.ts';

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

export function FlaggedSettlements({ count }: { count: number }): ReactElement | null {
  const { t } = useTranslation();
  const { pathTo } = useMoneyScope();
  if (count === 0) return null;
  return (
    <Notice tone="bad" icon={Flag}>
      <Link to={pathTo('/settlements', { flagged: 'true' })} className="font-semibold underline">
        {t('church.flagged_settlements', { total: count })}
      </Link>
    </Notice>
  );
}
