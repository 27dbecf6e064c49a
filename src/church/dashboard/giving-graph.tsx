import type { TFunction } from 'i18next';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { CallOutput } from '#common/api/call.ts';
import type { getOfferingsGraph, ReportRow } from '#common/api/church-figures.ts';
import { formatDay } from '#common/days.ts';
import { nameIn } from '#common/languages.ts';
import { formatMoney } from '#common/money/format-money.ts';
import type { Stretch } from '#common/periods.ts';
import { BarChart, type Bar } from '#src/components/bar-chart.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { formatMonth } from '#src/lib/format-month.ts';
import { Panel } from '#src/staff/panel.tsx';
import { ShareBars } from '#src/staff/share-bars.tsx';
import { useKept } from '#src/staff/use-ask.ts';
import { useChurch } from '../church-scope.tsx';

type Graph = CallOutput<typeof getOfferingsGraph>;

export function labelOf(row: ReportRow, language: string): string {
  return row.names ? nameIn(row.names, language) : row.label;
}

function barsOf(
  { interval }: Graph,
  points: Graph['currencies'][number]['points'],
  t: TFunction,
  language: string,
): Bar[] {
  return points.map(({ day, giving_minor }) => {
    const values = [giving_minor];
    if (interval === 'month')
      return {
        tick: formatMonth(day, language, 'narrow'),
        title: formatMonth(day, language, 'long'),
        values,
      };
    const date = formatDay(day);
    return {
      tick: date.slice(0, 5),
      title: interval === 'week' ? t('church.week_from', { date }) : date,
      values,
    };
  });
}

export function GivingGraph({ range }: { range: Stretch }): ReactElement {
  const { t, i18n } = useTranslation();
  const query = useKept<typeof getOfferingsGraph>({
    method: 'GET',
    path: 'church/dashboard/offerings-graph',
    query: { ...useChurch().at, ...range },
  });
  return (
    <Loaded query={{ ...query, staleSince: undefined }}>
      {(graph) =>
        graph.currencies.map(({ currency, points, by_type: types, by_method: methods }) => (
          <div key={currency} className="grid grid-cols-1 gap-4 xl:grid-cols-3">
            <div className="grid xl:col-span-2 xl:row-span-2">
              <Panel title={t('church.over_time')}>
                <BarChart
                  tall
                  label={t(`church.interval.${graph.interval}`)}
                  series={[t('church.giving')]}
                  bars={barsOf(graph, points, t, i18n.language)}
                  format={(minor) => formatMoney(minor, currency)}
                />
              </Panel>
            </div>
            <Panel title={t('church.group.type')}>
              <ShareBars
                currency={currency}
                rows={types
                  .filter(({ key }) => key !== null)
                  .map((row) => ({
                    label: labelOf(row, i18n.language),
                    amountMinor: row.giving_minor,
                  }))}
              />
            </Panel>
            <Panel title={t('church.group.method')}>
              <ShareBars
                currency={currency}
                rows={methods.map(({ key, label, giving_minor }) => ({
                  label: key === 'card' || key === 'mobile_money' ? t(`give.method.${key}`) : label,
                  amountMinor: giving_minor,
                }))}
              />
            </Panel>
          </div>
        ))
      }
    </Loaded>
  );
}
