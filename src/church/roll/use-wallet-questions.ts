import type { Page } from '#common/api/fields.ts';
import type { listWalletQuestions, WalletQuestion } from '#common/api/wallets.ts';
import type { Fresh } from '#src/lib/use-fresh.ts';
import { useAsk } from '#src/staff/use-ask.ts';
import { useChurch } from '../church-scope.tsx';

/** Nothing is asked for someone who could not answer. */
export function useWalletQuestions(query: {
  limit?: number;
  gift_id?: string;
}): Fresh<Page<WalletQuestion>> {
  const { at, church } = useChurch();
  const { manage_roll, view_givers } = church.permissions;
  return useAsk<typeof listWalletQuestions>(
    manage_roll && view_givers
      ? { method: 'GET', path: 'church/roll/wallet-questions', query: { ...at, ...query } }
      : null,
  );
}
