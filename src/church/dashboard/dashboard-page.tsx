import { QrCode, Scale } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { getDashboardStats } from '#common/api/church-figures.ts';
import type { getSettlementSummary } from '#common/api/church-settlements.ts';
import { addDays, addMonths } from '#common/days.ts';
import { addPeriods, startOfPeriod, stretchesOf, type Stretch } from '#common/periods.ts';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Notice } from '#src/components/notice.tsx';
import { useAddressState } from '#src/lib/use-address-state.ts';
import { FlaggedSettlements } from '#src/staff/money/flagged-settlements.tsx';
import { useKept } from '#src/staff/use-ask.ts';
import { ChurchPage } from '../church-page.tsx';
import { useChurch } from '../church-scope.tsx';
import { SharePage } from '../share/share-page.tsx';
import { ChurchesUnder } from './churches-under.tsx';
import { GivingGraph } from './giving-graph.tsx';
import { StatCards } from './stat-cards.tsx';

const RANGES = ['month', 'weeks', 'year', 'last_year'] as const;

function stretchOf(range: string, today: string): Stretch {
  if (range === 'month' || range === 'year') return stretchesOf(range, today).current;
  const newYear = startOfPeriod('year', today);
  if (range === 'last_year') return { from: addMonths(newYear, -12), to: addDays(newYear, -1) };
  return { from: addPeriods('week', startOfPeriod('week', today), -11), to: today };
}

function SettlementWarning(): ReactElement {
  const { data } = useKept<typeof getSettlementSummary>({
    method: 'GET',
    path: 'church/settlements/summary',
    query: useChurch().at,
  });
  return <FlaggedSettlements count={data?.flagged_count ?? 0} />;
}

function Dashboard(): ReactElement {
  const { t } = useTranslation();
  const { church, at, pathTo } = useChurch();
  const [{ range }, choose] = useAddressState({ range: 'weeks' });
  const query = useKept<typeof getDashboardStats>({
    method: 'GET',
    path: 'church/dashboard/stats',
    query: at,
  });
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
          {currencies.every(
            ({ year }) => year.current.gift_count + year.previous.gift_count === 0,
          ) && (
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
          <div className="max-w-2xl">
            <ChoiceField
              legend={t('history.period')}
              value={range}
              choices={RANGES.map((value) => ({ value, label: t(`church.range.${value}`) }))}
              onChange={(chosen) => choose({ range: chosen })}
            />
          </div>
          <GivingGraph range={stretchOf(range, today)} />
          {church.level !== 'assembly' && <ChurchesUnder range={stretchOf(range, today)} />}
        </>
      )}
    </Loaded>
  );
}

/** A counter sees no figures, and begins at what they may do. */
export function DashboardPage(): ReactElement {
  const { t } = useTranslation();
  if (!useChurch().church.permissions.view_dashboard) return <SharePage />;
  return (
    <ChurchPage title={t('home.church.menu.dashboard')}>
      <Dashboard />
    </ChurchPage>
  );
}
