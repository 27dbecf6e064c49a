import type { TitheCard } from '#common/giving/api/tithe-card.ts';
import { buildTitheCards } from '#common/giving/tithe-card.ts';
import type { GiftHistory } from '../history/sync-history.ts';

/** The names by which the database's migration knows a tithe. */
const TITHE_NAME = /^(?:tithes?|tithing|zehnte[nr]?|d[iî]mes?|d[ií]zimos?)$/iu;

/** A copy from an earlier release does not say which types are tithes, and may be all there is until the network is back. */
function guessTitheTypeIds({ rows }: GiftHistory): string[] {
  const tithes = rows
    .flatMap(({ lines }) => lines)
    .filter(({ names }) => Object.values(names).some((name) => TITHE_NAME.test(name.trim())));
  return [...new Set(tithes.map((line) => line.offering_type_id))];
}

export function cardsOfHistory(history: GiftHistory): TitheCard[] {
  return buildTitheCards(history.rows, history.titheTypeIds ?? guessTitheTypeIds(history));
}
