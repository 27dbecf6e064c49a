import * as calls from '#common/console/api/admin-home.ts';
import { HOUR_MS } from '#common/platform/durations.ts';
import { shareGraph } from '#server/books/reports/read-dashboard.ts';
import { shareFigures } from '#server/churches/core/share-figures.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { IntegrityCheck } from '#server/platform/db/integrity.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { throttle } from '#server/platform/limits/budgets.ts';
import { beginCheck, readProgress } from '../records/ledger-checks.ts';
import { readAttention, readCounters } from './read-attention.ts';
import { readConsoleStats, readOnline, readSignUps } from './read-people.ts';
import { findEverywhere } from './search-everything.ts';

const LEDGER_CHECKS = { key: 'ledger-check:asked', cap: 6, windowMs: HOUR_MS };

export function adminHomeRoutes(ctx: LocalContext, checks: readonly IntegrityCheck[]): Route[] {
  const { db } = ctx;
  return [
    route(calls.getConsoleStats, ({ caller }) =>
      shareFigures(ctx, caller, null, { figures: 'stats' }, () => readConsoleStats(ctx)),
    ),
    route(calls.getConsoleGraph, ({ query, caller }) => shareGraph(ctx, caller, null, query)),
    route(calls.getSignUpsGraph, ({ query }) => readSignUps(ctx, query)),
    route(calls.listOnline, ({ caller }) => readOnline(ctx, caller.principal)),
    route(calls.getCounters, ({ caller }) => readCounters(db, caller.principal)),
    route(calls.getAttention, ({ caller }) => readAttention(ctx, caller.principal, checks)),
    route(calls.checkLedgerNow, async ({ caller }) => {
      await throttle(ctx, LEDGER_CHECKS);
      await beginCheck(ctx, { caller });
      return { running: await readProgress(db, checks) };
    }),
    route(calls.searchEverything, async ({ query, caller }) => ({
      data: await findEverywhere(db, caller.principal, query.q),
    })),
  ];
}
