import { getRollSummary, type RollSummary } from '#common/members/api/roll.ts';
import { listWalletQuestions, type WalletQuestion } from '#common/members/api/wallets.ts';
import type { Page } from '#common/platform/api/fields.ts';
import { useChurch } from '#src/church/church-scope.tsx';
import type { QueryState } from '#src/lib/use-query-state.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';

export function useRollSummary(): QueryState<RollSummary> {
  const { at } = useChurch();
  return useStaffQuery({ call: getRollSummary, query: at });
}

/** Nothing is asked for someone who could not answer. */
export function useWalletQuestions(query: {
  limit?: number;
  gift_id?: string;
}): QueryState<Page<WalletQuestion>> {
  const { at, church } = useChurch();
  const { manage_roll, view_givers } = church.permissions;
  return useStaffQuery(
    manage_roll && view_givers ? { call: listWalletQuestions, query: { ...at, ...query } } : null,
  );
}
