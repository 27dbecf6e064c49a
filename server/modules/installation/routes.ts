import { getInstallation } from '#common/api/installation.ts';
import type { LocalContext } from '../../context.ts';
import { route, type Route } from '../../http/route.ts';
import { readSetting } from './settings.ts';

export function installationRoutes({ db, config }: LocalContext): Route[] {
  return [
    route(getInstallation, async () => ({
      name: (await readSetting(db, 'branding')).name,
      demo: config.demo,
      sandbox_url: config.sandboxUrl,
    })),
  ];
}
