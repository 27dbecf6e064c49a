import { getRollSummary, type RollSummary } from '#common/members/api/roll.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import type { QueryState } from '#src/lib/use-fresh.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';

export function useRollSummary(): QueryState<RollSummary> {
  const { at } = useChurch();
  return useStaffQuery({ call: getRollSummary, query: at });
}
