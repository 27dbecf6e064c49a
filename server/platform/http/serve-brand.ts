import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { LRUCache } from 'lru-cache';
import { id } from '#common/platform/api/fields.ts';
import { ApiError } from '../api-error.ts';
import type { LocalContext } from '../context.ts';
import { drawIcon, iconPath, ICONS, type IconName } from '../installation/brand.ts';
import { readSetting } from '../installation/settings.ts';
import { KEEP_FOR_GOOD } from './serve-app.ts';

const HIDDEN = { schema: { hide: true } };
const KEPT_ICON_BYTES = 8_000_000;
const INSTALLED_ICONS = ['medium', 'large', 'maskable'] as const;

/** Serves logos as icons, and puts the installation's own and its name into the built app's manifest. */
export function serveBrand(
  server: FastifyInstance,
  ctx: LocalContext,
  appDir: string | null,
): void {
  // Anyone may ask for an icon, so each is drawn once for a logo.
  const drawn = new LRUCache<string, Buffer, [logoId: string, icon: IconName]>({
    maxSize: KEPT_ICON_BYTES,
    sizeCalculation: (content) => content.length,
    fetchMethod: (_key, _stale, { context }) => drawIcon(ctx.db, ...context),
  });
  async function sendIcon(
    reply: FastifyReply,
    logoId: string,
    icon: string,
  ): Promise<FastifyReply> {
    const context: [string, IconName] = [logoId, icon as IconName];
    const content = await drawn.forceFetch(context.join(), { context });
    return reply
      .type('image/png')
      .headers({ 'cache-control': KEEP_FOR_GOOD, 'cross-origin-resource-policy': 'cross-origin' })
      .send(content);
  }

  server.get<{ Params: { logoId: string; icon: string } }>(
    '/logos/:logoId/:icon.png',
    HIDDEN,
    ({ params: { logoId, icon } }, reply) => {
      if (!Object.hasOwn(ICONS, icon) || !id.safeParse(logoId).success)
        throw new ApiError('not_found');
      return sendIcon(reply, logoId.toLowerCase(), icon);
    },
  );

  // A mail that was sent, or a device that was offline, may name an earlier logo. It gets today's.
  server.get<{ Params: { icon: string } }>(
    '/brand/:logoId/:icon.png',
    HIDDEN,
    async ({ params }, reply) => {
      const { logo_id: logoId } = await readSetting(ctx.db, 'branding');
      if (!Object.hasOwn(ICONS, params.icon)) throw new ApiError('not_found');
      if (logoId === null) return reply.redirect('/icon-192.png');
      return sendIcon(reply, logoId, params.icon);
    },
  );
  if (appDir === null) return;

  server.get('/apple-touch-icon.png', HIDDEN, async (_request, reply) => {
    const { logo_id: logoId } = await readSetting(ctx.db, 'branding');
    return logoId === null
      ? reply.sendFile('apple-touch-icon.png')
      : reply.redirect(iconPath(logoId, 'apple'));
  });

  server.get('/manifest.webmanifest', HIDDEN, async (_request, reply) => {
    const built = JSON.parse(
      await readFile(path.join(appDir, 'manifest.webmanifest'), 'utf8'),
    ) as object;
    const { name, logo_id: logoId } = await readSetting(ctx.db, 'branding');
    const icons =
      logoId &&
      INSTALLED_ICONS.map((icon) => ({
        src: iconPath(logoId, icon),
        sizes: `${ICONS[icon].sidePx}x${ICONS[icon].sidePx}`,
        type: 'image/png',
        purpose: icon === 'maskable' ? icon : 'any',
      }));
    return reply
      .type('application/manifest+json')
      .header('cache-control', 'no-cache')
      .send(JSON.stringify({ ...built, name, short_name: name, ...(icons && { icons }) }));
  });
}
