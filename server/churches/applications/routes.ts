import * as calls from '#common/churches/api/onboarding.ts';
import type { Context } from '#server/platform/context.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { findOpenApplication, getDocument, showOwnApplication } from './application-store.ts';
import { applyForChurch, removeDocument } from './apply-for-church.ts';

export function applicationRoutes(ctx: Context): Route[] {
  return [
    route(calls.getApplication, ({ caller }) => showOwnApplication(ctx, caller.principal.user._id)),
    route(calls.saveApplication, ({ body, files, caller }) =>
      applyForChurch(ctx, body, files, caller),
    ),
    route(calls.getApplicationDocument, async ({ params, caller }) =>
      getDocument(ctx.db, await findOpenApplication(ctx.db, caller.principal.user._id), params.id),
    ),
    route(calls.removeApplicationDocument, ({ params, caller }) =>
      removeDocument(ctx, params.id, caller),
    ),
  ];
}
