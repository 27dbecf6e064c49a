import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { getShareBalances, type ShareBalances } from '#common/books/api/remittances.ts';
import type { ReceiverLevel } from '#common/books/returns/shares.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import type { QueryState } from '#src/lib/use-query-state.ts';
import { Stat, Stats } from '#src/staff/panel.tsx';
import { useOfflineStaffQuery } from '#src/staff/staff-queries.ts';

export function useBalances(owedTo?: ReceiverLevel): QueryState<ShareBalances> {
  return useOfflineStaffQuery({
    call: getShareBalances,
    query: { ...useChurch().at, owed_to: owedTo },
  });
}

interface BalanceStatsProps {
  block: ShareBalances['currencies'][number];
  /** Each leads to its details. */
  linked?: boolean;
}

export function BalanceStats({
  block: { currency, total },
  linked,
}: BalanceStatsProps): ReactElement {
  const { t } = useTranslation();
  const { pathTo } = useChurch();
  return (
    <Stats>
      {(['due', 'paid', 'outstanding', 'pending'] as const).map((name) => (
        <Stat
          key={name}
          label={t(`returns.balance.${name}`)}
          figure={formatMoney(total[`${name}_minor`], currency)}
          to={
            name === 'pending'
              ? pathTo('/returns/remittances', { status: name })
              : linked
                ? pathTo('/returns/balances')
                : undefined
          }
        />
      ))}
    </Stats>
  );
}
