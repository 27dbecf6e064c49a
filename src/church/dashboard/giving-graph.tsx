import type { ReactElement } from 'react';
import type { getOfferingsGraph } from '#common/api/church-figures.ts';
import type { Stretch } from '#common/periods.ts';
import { Loaded } from '#src/components/loaded.tsx';
import { GivingCharts } from '#src/staff/dashboard/giving-charts.tsx';
import { useKept } from '#src/staff/use-ask.ts';
import { useChurch } from '../church-scope.tsx';

export function GivingGraph({ range }: { range: Stretch }): ReactElement {
  const query = useKept<typeof getOfferingsGraph>({
    method: 'GET',
    path: 'church/dashboard/offerings-graph',
    query: { ...useChurch().at, ...range },
  });
  return (
    <Loaded query={{ ...query, staleSince: undefined }}>
      {(graph) => <GivingCharts graph={graph} />}
    </Loaded>
  );
}
