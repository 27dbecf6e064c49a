import * as calls from '#common/console/api/admin-records.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { aliasRoute } from '#server/platform/http/mirror-routes.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { readPage } from '#server/platform/lists/listing.ts';
import { exportAudit, exportLog } from './export-records.ts';
import { auditListing } from './list-audit.ts';
import { logListing } from './list-logs.ts';

export function recordRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  const trail = route(calls.listAuditTrail, ({ query, caller }) =>
    readPage(db, auditListing(db, caller, query), query),
  );
  return [
    trail,
    aliasRoute(trail, 'admin/audit-trail'),
    route(calls.exportAuditTrail, ({ query, caller }) => exportAudit(ctx, query, caller)),
    route(calls.listLogs, ({ params, query, caller }) =>
      readPage(db, logListing(db, caller.principal, params.type, query), query),
    ),
    route(calls.exportLogs, (request) => exportLog(ctx, request, request.caller)),
  ];
}
