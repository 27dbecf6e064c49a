import * as calls from '#common/books/api/church-figures.ts';
import { churchScopeFinder } from '#server/churches/core/church-scope.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { answerReport, printReport } from './print-report.ts';
import { readGraph, readStats } from './read-dashboard.ts';
import { compareBranches } from './read-report.ts';

export function reportRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  const dashboardOf = churchScopeFinder(db, 'Dashboard:CanView');
  const giftsOf = churchScopeFinder(db, 'Gift:CanView');
  return [
    route(calls.getDashboardStats, async ({ query, caller }) =>
      readStats(ctx, await dashboardOf(caller, query.church_id)),
    ),
    route(calls.getOfferingsGraph, async ({ query, caller }) =>
      readGraph(ctx, await dashboardOf(caller, query.church_id), query, caller.language),
    ),
    route(calls.compareChurches, async ({ query, caller }) =>
      compareBranches(ctx, await dashboardOf(caller, query.church_id), query, caller.language),
    ),
    route(calls.getReport, async ({ query, caller }) =>
      answerReport(ctx, await giftsOf(caller, query.church_id), query, caller),
    ),
    route(calls.downloadReport, async ({ query, caller }) =>
      printReport(ctx, await giftsOf(caller, query.church_id), query, caller),
    ),
  ];
}
