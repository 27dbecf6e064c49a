import * as calls from '#common/messaging/api/templates.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { singlePage } from '#server/platform/lists/listing.ts';
import { previewWording, readTemplate, readTemplates, saveTemplate } from './edit-templates.ts';

export function templateRoutes(ctx: LocalContext): Route[] {
  return [
    route(calls.listTemplates, async ({ query, caller }) =>
      singlePage(await readTemplates(ctx.db, query.language ?? caller.language)),
    ),
    route(calls.getTemplate, ({ params }) => readTemplate(ctx.db, params)),
    route(calls.editTemplate, ({ params, body, caller }) =>
      saveTemplate(ctx, params, body, caller),
    ),
    route(calls.resetTemplate, ({ params, caller }) => saveTemplate(ctx, params, null, caller)),
    route(calls.previewTemplate, ({ params, body }) => previewWording(ctx, params, body.texts)),
  ];
}
