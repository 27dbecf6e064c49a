import type { ReactElement } from 'react';
import { getOfferingsGraph } from '#common/books/api/church-figures.ts';
import type { DateSpan } from '#common/platform/periods.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { GivingCharts } from '#src/staff/books/giving-charts.tsx';
import { useOfflineStaffQuery } from '#src/staff/staff-queries.ts';

export function GivingGraph({ range }: { range: DateSpan }): ReactElement {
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
