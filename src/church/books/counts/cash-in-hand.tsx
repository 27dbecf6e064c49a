import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { getCashInHand, type CashInHand } from '#common/books/api/cash-book.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { DataAge } from '#src/components/data-age.tsx';
import type { QueryState } from '#src/lib/use-query-state.ts';
import { formatCount } from '#src/staff/format.ts';
import { Stat, Stats } from '#src/staff/panel.tsx';
import { useOfflineStaffQuery } from '#src/staff/staff-queries.ts';

export function useCashInHand(): QueryState<CashInHand> {
  const { at } = useChurch();
  return useOfflineStaffQuery({ call: getCashInHand, query: at });
}

export function CashInHandStat({
  held,
  to,
}: {
  held: QueryState<CashInHand>;
  to?: string;
}): ReactElement {
  const { t } = useTranslation();
  const { church } = useChurch();
  const { data, staleSince } = held;
  // Its other figures take in the churches under it.
  const isAbove = church.level !== 'assembly';
  return (
    <Stat
      label={t(isAbove ? 'counts.cash.own_in_hand' : 'counts.cash.in_hand')}
      figure={data ? formatMoney(data.cash_in_hand_minor, data.currency) : '…'}
      to={to}
    >
      {isAbove && (
        <span className="block text-xs">{t('counts.cash.own_text', { church: church.name })}</span>
      )}
      {data && data.cash_in_hand_minor < 0 && (
        <span className="text-xs font-medium text-bad">{t('counts.cash.below_zero')}</span>
      )}
      <DataAge since={staleSince} />
    </Stat>
  );
}

/** For the dashboard: the cash that the church holds, and the counts that wait for a second signature. */
export function CashSummary(): ReactElement {
  const { t } = useTranslation();
  const { church, pathTo } = useChurch();
  const held = useCashInHand();
  const waiting = held.data?.to_confirm_count ?? 0;
  return (
    <Stats>
      {/* The dashboard says once how old its figures are. */}
      <CashInHandStat
        held={{ ...held, staleSince: undefined }}
        to={pathTo(church.permissions.manage_cash ? '/cash' : '/counts')}
      />
      {waiting > 0 && (
        <Stat
          label={t(church.level === 'assembly' ? 'counts.to_confirm' : 'counts.own_to_confirm')}
          figure={formatCount(waiting)}
          to={pathTo('/counts', { status: 'submitted' })}
        />
      )}
    </Stats>
  );
}
