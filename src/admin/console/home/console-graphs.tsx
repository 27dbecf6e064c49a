import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { getConsoleGraph, getSignUpsGraph } from '#common/console/api/admin-home.ts';
import type { DateSpan } from '#common/platform/periods.ts';
import { useConsoleFigures } from '#src/admin/console/frame/use-console-figures.ts';
import { BarChart } from '#src/components/bar-chart.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { deviceTimeZone } from '#src/lib/format-time.ts';
import { GivingCharts, barLabelsOf } from '#src/staff/books/giving-charts.tsx';
import { formatCount } from '#src/staff/format.ts';
import { Panel } from '#src/staff/panel.tsx';

export function ConsoleGiving({ range }: { range: DateSpan }): ReactElement {
  const query = useConsoleFigures({ call: getConsoleGraph, query: range });
  return <Loaded query={query}>{(graph) => <GivingCharts graph={graph} />}</Loaded>;
}

export function SignUps({ range }: { range: DateSpan }): ReactElement {
  const { t, i18n } = useTranslation();
  const query = useConsoleFigures({
    call: getSignUpsGraph,
    query: { ...range, time_zone: deviceTimeZone() },
  });
  return (
    <Panel title={t('console.sign_ups')}>
      <Loaded query={query}>
        {({ interval, points }) => (
          <BarChart
            label={t(`church.interval.${interval}`)}
            series={[t('records.subject.members'), t('records.subject.church_users')]}
            bars={points.map(({ day, members, church_users: staff }) => ({
              ...barLabelsOf(t, i18n.language, interval, day),
              values: [members, staff],
            }))}
            format={formatCount}
          />
        )}
      </Loaded>
    </Panel>
  );
}
