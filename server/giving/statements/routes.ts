import * as calls from '#common/giving/api/statements.ts';
import { requireAllGrants } from '#server/members/roll/entry-access.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { listRoute, route, type Route } from '#server/platform/http/route.ts';
import {
  linkedStatementFile,
  memberStatementFile,
  runFile,
  runStatementFile,
} from './download-statements.ts';
import { orderStatements, stopStatements } from './order-statements.ts';
import { planStatements, tallyOf } from './plan-statements.ts';
import {
  itemListing,
  getAuthorizedRun,
  runListing,
  showRun,
  STATEMENT_GRANTS,
} from './run-store.ts';

export function statementRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  return [
    route(calls.previewStatements, async ({ query, caller }) => {
      const churchScope = await requireAllGrants(
        db,
        caller.principal,
        STATEMENT_GRANTS,
        query.church_id,
      );
      return tallyOf(await planStatements(ctx, churchScope, query), churchScope);
    }),
    route(calls.startStatements, async ({ body, caller }) =>
      showRun(db, caller.principal, await orderStatements(ctx, body, caller)),
    ),
    listRoute(db, calls.listStatementRuns, async ({ query, caller }) =>
      runListing(
        db,
        await requireAllGrants(db, caller.principal, STATEMENT_GRANTS, query.church_id),
      ),
    ),
    route(calls.getStatementRun, ({ params, caller }) => showRun(db, caller.principal, params.id)),
    route(calls.stopStatementRun, ({ params: { id }, caller }) =>
      stopStatements(ctx, id, caller).then(() => showRun(db, caller.principal, id)),
    ),
    listRoute(db, calls.listRunStatements, async ({ params, query, caller }) =>
      itemListing(db, (await getAuthorizedRun(db, caller.principal, params.id)).id, query),
    ),
    route(calls.downloadRunStatement, ({ params, caller }) =>
      runStatementFile(ctx, params.id, params.statement_id, caller),
    ),
    route(calls.downloadRunFile, ({ params, query, caller }) =>
      runFile(ctx, params.id, query.part, caller),
    ),
    route(calls.downloadMemberStatement, ({ params, query, caller }) =>
      memberStatementFile(ctx, params.id, query, caller),
    ),
    route(calls.downloadMailedStatement, ({ params, caller }) =>
      linkedStatementFile(ctx, params.token, caller),
    ),
    route(calls.unlockMailedStatement, ({ params, body, caller }) =>
      linkedStatementFile(ctx, params.token, caller, body.fact),
    ),
  ];
}
