import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { FastifyInstance } from 'fastify';
import { ApiError } from '../api-error.ts';
import type { LocalContext } from '../context.ts';
import { drawIcon, iconPath, ICONS, type IconName } from '../installation/brand.ts';
import { readSetting } from '../installation/settings.ts';
import { KEEP_FOR_GOOD } from './serve-app.ts';

const HIDDEN = { schema: { hide: true } };
const INSTALLED_ICONS = ['medium', 'large', 'maskable'] as const;

/** Serves the installation's logo as icons, and puts it and the name into the built app's manifest. */
export function serveBrand(
  server: FastifyInstance,
  ctx: LocalContext,
  appDir: string | null,
): void {
  // Anyone may ask for an icon, so each is drawn once for a logo.
  const drawn = new Map<IconName, { logoId: string; content: Buffer }>();
  async function iconOf(logoId: string, icon: IconName): Promise<Buffer> {
    const known = drawn.get(icon);
    if (known?.logoId === logoId) return known.content;
    const content = await drawIcon(ctx.db, logoId, icon);
    drawn.set(icon, { logoId, content });
    return content;
  }

  // A mail that was sent, or a device that was offline, may name an earlier logo. It gets today's.
  server.get<{ Params: { icon: string } }>(
    '/brand/:logoId/:icon.png',
    HIDDEN,
    async ({ params }, reply) => {
      const { logo_id: logoId } = await readSetting(ctx.db, 'branding');
      if (!Object.hasOwn(ICONS, params.icon)) throw new ApiError('not_found');
      if (logoId === null) return reply.redirect('/icon-192.png');
      const content = await iconOf(logoId, params.icon as IconName);
      return reply
        .type('image/png')
        .headers({ 'cache-control': KEEP_FOR_GOOD, 'cross-origin-resource-policy': 'cross-origin' })
        .send(content);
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
