import type { getRollSummary, RollSummary } from '#common/api/roll.ts';
import type { Fresh } from '#src/lib/use-fresh.ts';
import { useAsk } from '#src/staff/use-ask.ts';
import { useChurch } from '../church-scope.tsx';

export function useRollSummary(): Fresh<RollSummary> {
  const { at } = useChurch();
  return useAsk<typeof getRollSummary>({ method: 'GET', path: 'church/roll/summary', query: at });
}
