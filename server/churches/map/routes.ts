import * as calls from '#common/churches/api/church-map.ts';
import * as runCalls from '#common/churches/api/church-runs.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import { addToTree, editInTree, removeFromTree } from './change-map.ts';
import { confirmHeld, rejectHeld } from './decide-held.ts';
import { listNodes, showMapEntry } from './read-map.ts';
import { itemListing, runListing, showRun } from './read-runs.ts';
import { countForRun, startChurchRun, stopRun } from './start-runs.ts';

export function churchMapRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  return [
    route(calls.listMapNodes, ({ query, caller }) => listNodes(db, caller.principal, query)),
    route(calls.getMapEntry, ({ params }) => showMapEntry(db, params.id)),
    route(calls.addMapEntry, async ({ body, caller }) =>
      showMapEntry(db, await addToTree(ctx, body, caller)),
    ),
    route(calls.editMapEntry, ({ params: { id }, body, caller }) =>
      editInTree(ctx, id, body, caller).then(() => showMapEntry(db, id)),
    ),
    route(calls.removeMapEntry, ({ params, caller }) => removeFromTree(ctx, params.id, caller)),

    route(runCalls.previewRun, ({ body, caller }) => countForRun(db, body, caller.principal)),
    route(runCalls.startRun, async ({ body, caller }) =>
      showRun(ctx, await startChurchRun(ctx, body, caller)),
    ),
    listRoute(db, runCalls.listRuns, () => runListing(ctx)),
    route(runCalls.getRun, ({ params }) => showRun(ctx, params.id)),
    listRoute(db, runCalls.listRunItems, async ({ params, query, caller }) =>
      itemListing(ctx, (await showRun(ctx, params.id))._id, caller.principal, query.status),
    ),
    route(runCalls.confirmRunItems, ({ params: { id }, body: { ids }, caller }) =>
      confirmHeld(ctx, { runId: id, ids }, caller).then(() => showRun(ctx, id)),
    ),
    route(runCalls.rejectRunItems, ({ params: { id }, body: { ids }, caller }) =>
      rejectHeld(ctx, { runId: id, ids }, caller).then(() => showRun(ctx, id)),
    ),
    route(runCalls.cancelRun, ({ params: { id }, caller }) =>
      stopRun(ctx, id, caller).then(() => showRun(ctx, id)),
    ),
  ];
}
