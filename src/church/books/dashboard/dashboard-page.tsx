import { QrCode, Scale } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, Navigate } from 'react-router-dom';
import {
  getDashboardStats,
  getOfferingsGraph,
  type StatsBlock,
} from '#common/books/api/church-figures.ts';
import { getSettlementSummary } from '#common/payments/api/church-settlements.ts';
import { PERIODS, type DateSpan } from '#common/platform/periods.ts';
import { LocalCounts } from '#src/church/books/counts/local-counts.tsx';
import { ChurchPage } from '#src/church/church-page.tsx';
import { useChurch } from '#src/church/church-scope.tsx';
import { SharePage } from '#src/church/churches/share/share-page.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { useUrlState } from '#src/lib/use-url-state.ts';
import { GivingCharts } from '#src/staff/books/giving-charts.tsx';
import { periodOf, RangeField, dateSpanOf } from '#src/staff/books/range-field.tsx';
import { FlaggedSettlements } from '#src/staff/giving/settlement-status.tsx';
import { useOfflineStaffQuery } from '#src/staff/staff-queries.ts';
import { CashSummary } from '../counts/cash-in-hand.tsx';
import { ChurchesUnder } from './churches-under.tsx';
import { StatCards } from './stat-cards.tsx';

function GivingGraph({ range }: { range: DateSpan }): ReactElement {
  const query = useOfflineStaffQuery({
    call: getOfferingsGraph,
    query: { ...useChurch().at, ...range },
  });
  return (
    <Loaded query={{ ...query, staleSince: undefined }}>
      {(graph) => <GivingCharts graph={graph} />}
    </Loaded>
  );
}

function SettlementWarning(): ReactElement {
  const { data } = useOfflineStaffQuery({ call: getSettlementSummary, query: useChurch().at });
  return <FlaggedSettlements count={data?.flagged_count ?? 0} />;
}

/** Early in January a year is empty on both sides, so the shorter periods and unsettled money are asked too. */
function hasNothingYet(block: StatsBlock): boolean {
  const periods = PERIODS.flatMap((period) => [block[period].current, block[period].previous]);
  return block.unsettled_minor === 0 && periods.every((each) => each.received_minor === 0);
}

function Dashboard(): ReactElement {
  const { t } = useTranslation();
  const { church, at, pathTo } = useChurch();
  const [{ range }, choose] = useUrlState({ range: 'weeks' });
  const query = useOfflineStaffQuery({ call: getDashboardStats, query: at });
  return (
    <Loaded query={query} ageFirst>
      {({ currencies, open_disputes: disputes, today }) => (
        <>
          {disputes > 0 && (
            <Notice tone="bad" icon={Scale}>
              <Link to={pathTo('/disputes')} className="font-semibold underline">
                {t('church.open_disputes', { total: disputes })}
              </Link>
            </Notice>
          )}
          {church.permissions.view_settlements && <SettlementWarning />}
          {currencies.every(hasNothingYet) && (
            <Notice tone="neutral" icon={QrCode}>
              {church.accepts_gifts ? (
                <Link to={pathTo('/share')} className="font-semibold underline">
                  {t('church.no_gifts')}
                </Link>
              ) : (
                t('errors.church_not_approved')
              )}
            </Notice>
          )}
          {currencies.map((block) => (
            <StatCards key={block.currency} block={block} />
          ))}
          {church.permissions.count && <CashSummary />}
          <RangeField value={range} onChange={(chosen) => choose({ range: chosen })} />
          <GivingGraph range={dateSpanOf(range, today)} />
          {church.level !== 'assembly' && (
            <ChurchesUnder range={dateSpanOf(range, today)} period={periodOf(range)} />
          )}
        </>
      )}
    </Loaded>
  );
}

/** A counter sees no figures, and begins at what they may do. */
export function DashboardPage(): ReactElement {
  const { t } = useTranslation();
  const { church, pathTo } = useChurch();
  const { view_dashboard: seesFigures, count: counts } = church.permissions;
  if (!seesFigures) return counts ? <Navigate to={pathTo('/counts')} replace /> : <SharePage />;
  return (
    <ChurchPage title={t('home.church.menu.dashboard')}>
      <LocalCounts onlyRefused />
      <Dashboard />
    </ChurchPage>
  );
}
