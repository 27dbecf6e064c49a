import { Flag } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { Notice } from '#src/components/notice.tsx';
import { useMoney } from './money-scope.ts';

export function FlaggedSettlements({ count }: { count: number }): ReactElement | null {
  const { t } = useTranslation();
  const { pathTo } = useMoney();
  if (count === 0) return null;
  return (
    <Notice tone="bad" icon={Flag}>
      <Link to={pathTo('/settlements', { flagged: 'true' })} className="font-semibold underline">
        {t('church.flagged_settlements', { total: count })}
      </Link>
    </Notice>
  );
}
