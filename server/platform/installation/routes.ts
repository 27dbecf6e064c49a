import { getInstallation } from '#common/platform/api/installation.ts';
import type { LocalContext } from '../context.ts';
import { route, type Route } from '../http/route.ts';
import { iconPath } from './brand.ts';
import { readSetting } from './settings.ts';

export function installationRoutes({ db, config }: LocalContext): Route[] {
  return [
    route(getInstallation, async () => {
      const { name, logo_id: logoId } = await readSetting(db, 'branding');
      return {
        name,
        logo_url: logoId === null ? undefined : iconPath(logoId, 'small'),
        demo: config.demo,
        sandbox_url: config.sandboxUrl,
      };
    }),
  ];
}
