import type { getRollSummary, RollSummary } from '#common/members/api/roll.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import type { QueryState } from '#src/lib/use-fresh.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';

export function useRollSummary(): QueryState<RollSummary> {
  const { at } = useChurch();
  return useStaffQuery<typeof getRollSummary>({
    method: 'GET',
    path: 'church/roll/summary',
    query: at,
  });
}
