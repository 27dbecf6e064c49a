import * as calls from '#common/books/api/church-figures.ts';
import { requireChurchScope, type ChurchScope } from '#server/churches/core/church-scope.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { route, type Route, type SignedInCaller } from '#server/platform/http/route.ts';
import { answerReport, printReport } from './print-report.ts';
import { readStats } from './read-dashboard.ts';
import { readGraph } from './read-graph.ts';
import { compareBranches } from './read-report.ts';

export function reportRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  const dashboardOf = ({ principal }: SignedInCaller, churchId?: string): Promise<ChurchScope> =>
    requireChurchScope(db, principal, 'Dashboard:CanView', churchId);
  const giftsOf = ({ principal }: SignedInCaller, churchId?: string): Promise<ChurchScope> =>
    requireChurchScope(db, principal, 'Gift:CanView', churchId);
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
