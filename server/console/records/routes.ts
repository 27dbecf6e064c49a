import * as calls from '#common/console/api/admin-records.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { aliasRoute, listRoute, route, type Route } from '#server/platform/http/route.ts';
import { exportAudit, exportLog } from './export-records.ts';
import { auditListing } from './list-audit.ts';
import { logListing } from './list-logs.ts';

export function recordRoutes(ctx: LocalContext): Route[] {
  const { db } = ctx;
  const trail = listRoute(db, calls.listAuditTrail, ({ query, caller }) =>
    auditListing(db, caller, query),
  );
  return [
    trail,
    aliasRoute(trail, 'admin/audit-trail'),
    route(calls.exportAuditTrail, ({ query, caller }) => exportAudit(ctx, query, caller)),
    listRoute(db, calls.listLogs, ({ params, query, caller }) =>
      logListing(db, caller.principal, params.type, query),
    ),
    route(calls.exportLogs, (request) => exportLog(ctx, request, request.caller)),
  ];
}
