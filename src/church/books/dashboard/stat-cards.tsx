import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { StatsBlock } from '#common/books/api/church-figures.ts';
import type { ChurchFlag } from '#common/identity/access/permissions.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Badge } from '#src/components/badge.tsx';
import { PeriodStats } from '#src/staff/books/period-stats.tsx';
import { formatCount } from '#src/staff/format.ts';
import { Stat, Stats } from '#src/staff/panel.tsx';

export function StatCards({ block }: { block: StatsBlock }): ReactElement {
  const { t } = useTranslation();
  const { church, pathTo } = useChurch();
  const { currency, recurring, year } = block;
  const money = (amountMinor: number): string => formatMoney(amountMinor, currency);
  const linkIf = (flag: ChurchFlag, ...where: Parameters<typeof pathTo>): string | undefined =>
    church.permissions[flag] ? pathTo(...where) : undefined;
  return (
    <Stats>
      <PeriodStats
        block={block}
        linkTo={({ from, to }) => linkIf('view_transactions', '/transactions', { from, to })}
      />
      <Stat
        label={t('church.givers_this_year')}
        figure={formatCount(year.current.giver_count)}
        hint={t('church.guests_count')}
      />
      <Stat
        label={t('church.recurring_income')}
        figure={money(recurring.monthly_minor)}
        to={linkIf('view_transactions', '/recurring')}
      >
        <span className="block text-xs">
          {t('church.active_plans', { total: formatCount(recurring.active_count) })}
        </span>
        {recurring.trouble_count > 0 && (
          <Badge
            status="attention"
            label={t('church.plans_in_trouble', { total: formatCount(recurring.trouble_count) })}
          />
        )}
      </Stat>
      <Stat
        label={t('church.unsettled')}
        figure={money(block.unsettled_minor)}
        to={linkIf('view_transactions', '/transactions', { settled: 'false' })}
        hint={t('church.unsettled_hint')}
      />
      <Stat
        label={t('church.refunds_owed')}
        figure={money(block.refunds_owed_minor)}
        to={linkIf('view_transactions', '/transactions', { refund: 'owed' })}
        hint={t('church.refunds_owed_hint')}
      />
    </Stats>
  );
}
