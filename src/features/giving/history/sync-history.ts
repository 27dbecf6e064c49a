import { listOwnTransactions, type Transaction } from '#common/giving/api/member.ts';
import type { CallOutput } from '#common/platform/api/call.ts';
import { callApi, type Result } from '#src/lib/api.ts';
import { readCached } from '#src/offline/query-cache.ts';

/** Every gift of a member's, newest first, as the device keeps them. */
export interface GiftHistory {
  rows: Transaction[];
  /** What has changed since then is all that needs fetching. */
  asOf: string;
  /** Absent from a copy that an earlier release stored. */
  titheTypeIds?: string[];
}

export const HISTORY_KEY = 'history';
/** A page must arrive within a request's time limit, on a weak cell too. */
const PAGE_SIZE = 250;

async function fetchSince(
  owner: string,
  since?: string,
): Promise<Result<GiftHistory & { held: number }>> {
  const rows: Transaction[] = [];
  let asOf: string | undefined;
  for (let cursor: string | undefined; ;) {
    const query = { limit: PAGE_SIZE, cursor, changed_since: since };
    const result: Result<CallOutput<typeof listOwnTransactions>> = await callApi(
      { call: listOwnTransactions, query },
      { owner },
    );
    if ('error' in result) return result;
    rows.push(...result.data.data);
    asOf ??= result.data.as_of;
    cursor = result.data.next_cursor;
    const { held, tithe_type_ids: titheTypeIds } = result.data;
    if (cursor === undefined) return { data: { rows, asOf, held, titheTypeIds } };
  }
}

export function mergeRows(kept: Transaction[], changed: Transaction[]): Transaction[] {
  if (changed.length === 0) return kept;
  const placeOf = (row: Transaction): string => row.gift_day + row.created_at;
  return [...new Map([...kept, ...changed].map((row) => [row._id, row])).values()].sort((a, b) =>
    placeOf(a) < placeOf(b) ? 1 : -1,
  );
}

/** Fetches what has changed. If the count then differs, as when staff have moved a gift, it fetches all. */
export async function syncHistory(
  owner: string,
  shown?: GiftHistory,
): Promise<Result<GiftHistory>> {
  const kept = shown ?? ((await readCached(owner, HISTORY_KEY))?.data as GiftHistory | undefined);
  for (const base of kept ? [kept, undefined] : [undefined]) {
    const result = await fetchSince(owner, base?.asOf);
    if ('error' in result) return result;
    const { held, ...fetched } = result.data;
    const rows = mergeRows(base?.rows ?? [], fetched.rows);
    if (!base || rows.length === held) return { data: { ...fetched, rows } };
  }
  throw new Error('A full fetch always gives an answer');
}
