import { Fragment, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { getAttention, getConsoleStats } from '#common/console/api/admin-home.ts';
import type { Grant } from '#common/identity/access/permissions.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { formatMoney } from '#common/platform/money/format-money.ts';
import { useConsoleFigures } from '#src/admin/console/frame/use-console-figures.ts';
import { Loaded } from '#src/components/loaded.tsx';
import { Page } from '#src/components/page.tsx';
import { useUrlState } from '#src/lib/use-url-state.ts';
import { PeriodStats } from '#src/staff/books/period-stats.tsx';
import { RangeField, dateSpanOf } from '#src/staff/books/range-field.tsx';
import { formatCount } from '#src/staff/format.ts';
import { Stat, Stats } from '#src/staff/panel.tsx';
import { useCan } from '#src/staff/use-can.ts';
import { Attention } from './attention.tsx';
import { ConsoleGiving, SignUps } from './console-graphs.tsx';
import { LedgerPanel } from './ledger-panel.tsx';
import { OnlineList } from './online-list.tsx';
import { RecoveryNotice } from './recovery-notice.tsx';
import { SetUpList } from './set-up-list.tsx';
import { TodaysGates } from './todays-gates.tsx';

type Figures = CallOutput<typeof getConsoleStats>;

function Cards({
  figures: { currencies, churches, accounts },
}: {
  figures: Figures;
}): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const linkIf = (grant: Grant, path: string): string | undefined =>
    can(grant) ? `/admin/${path}` : undefined;
  return (
    <Stats>
      {currencies.map((block) => (
        <PeriodStats
          key={block.currency}
          block={block}
          linkTo={({ from, to }) => linkIf('Gift:CanView', `transactions?from=${from}&to=${to}`)}
        />
      ))}
      <Stat
        label={t('console.live_churches')}
        figure={formatCount(churches.live)}
        to={linkIf('Church:CanView', 'church-map')}
        hint={t('console.in_the_map', { total: formatCount(churches.total) })}
      />
      <Stat
        label={t('console.active_users')}
        figure={formatCount(accounts.total)}
        to={linkIf('User:CanView', 'users')}
        hint={t('console.new_this_month', { total: formatCount(accounts.new_this_month) })}
      />
      {currencies.map(({ currency, recurring, unsettled_minor: unsettled }) => (
        <Fragment key={currency}>
          <Stat
            label={t('church.recurring_income')}
            figure={formatMoney(recurring.monthly_minor, currency)}
            to={linkIf('Gift:CanView', 'recurring')}
            hint={t('church.active_plans', { total: formatCount(recurring.active_count) })}
          />
          <Stat
            label={t('church.unsettled')}
            figure={formatMoney(unsettled, currency)}
            to={linkIf('Gift:CanView', 'transactions?settled=false')}
            hint={t('church.unsettled_hint')}
          />
        </Fragment>
      ))}
    </Stats>
  );
}

export function AdminHomePage(): ReactElement {
  const { t } = useTranslation();
  const can = useCan();
  const [{ range }, choose] = useUrlState({ range: 'weeks' });
  const attention = useConsoleFigures({ call: getAttention });
  const stats = useConsoleFigures(can('Dashboard:CanView') ? { call: getConsoleStats } : null);
  const stretch = stats.data && dateSpanOf(range, stats.data.today);
  return (
    <Page title={t('console.menu.home')} wide>
      <Loaded query={attention}>
        {({
          concerns,
          ledger_check: check,
          ledger_check_running: running = null,
          recovery,
          set_up: setUp,
        }) => (
          <>
            {recovery && <RecoveryNotice recovery={recovery} />}
            <TodaysGates />
            {setUp && <SetUpList done={setUp} />}
            {can('Dashboard:CanView') && (
              <Loaded query={{ ...stats, staleSince: undefined }}>
                {(figures) => <Cards figures={figures} />}
              </Loaded>
            )}
            <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-3">
              <div className="xl:col-span-2">
                <Attention concerns={concerns} />
              </div>
              <div className="flex flex-col gap-4 xl:mt-6.5">
                {check !== undefined && <LedgerPanel last={check} running={running} />}
                {can('User:CanView') && <OnlineList />}
              </div>
            </div>
            {stretch && (
              <>
                <RangeField value={range} onChange={(chosen) => choose({ range: chosen })} />
                <ConsoleGiving range={stretch} />
                <SignUps range={stretch} />
              </>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
