import * as calls from '#common/console/api/admin-settings.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Context } from '#server/platform/context.ts';
import { route, type Route } from '#server/platform/http/route.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import { changeLogo, changeSettings, readGroup, refuseUngranted } from './change-settings.ts';
import { readProviders, tryProvider } from './providers.ts';

export function adminSettingRoutes(ctx: Context): Route[] {
  return [
    route(calls.getSettings, async ({ params: { name }, caller }) => {
      refuseUngranted(caller, 'Setting:CanView', name);
      const values = await readGroup(ctx.db, name);
      return { ...values, version: versionOf(values) };
    }),
    route(calls.updateSettings, ({ params, body, caller }) =>
      changeSettings(ctx, params.name, body, caller),
    ),
    route(calls.setBrandLogo, async ({ body, files: [logo], caller }) => {
      if (!logo && !body.remove_logo) throw new ApiError('invalid_file', { field: 'logo' });
      await changeLogo(ctx, logo, caller);
    }),
    route(calls.getProviders, ({ caller }) => readProviders(ctx, caller)),
    route(calls.testProvider, ({ params, body, caller }) =>
      tryProvider(ctx, params.name, body?.to ?? '', caller),
    ),
  ];
}
