import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyRequest } from 'fastify';

export const KEEP_FOR_GOOD = 'public, max-age=31536000, immutable';

/** The hashes by which the content security policy allows the page's own inline blocks. */
export function inlineHashes(appDir: string, tag: 'script' | 'style'): string[] {
  const html = readFileSync(path.join(appDir, 'index.html'), 'utf8');
  return [...html.matchAll(new RegExp(`<${tag}>(.*?)</${tag}>`, 'gsu'))].map(
    ([, content = '']) => `'sha256-${createHash('sha256').update(content).digest('base64')}'`,
  );
}

/** Whether a request is for a screen of the app. A missing file must be a 404, not a page. */
export function isAppPage({ method, url }: FastifyRequest): boolean {
  const [pathname = ''] = url.split('?');
  return (method === 'GET' || method === 'HEAD') && !/^\/(?:api|assets)\/|\.\w+$/u.test(pathname);
}

/** Serves the built app from files that the build has already compressed. */
export async function serveApp(server: FastifyInstance, appDir: string): Promise<void> {
  const hashedFolder = path.join(appDir, 'assets') + path.sep;
  await server.register(fastifyStatic, {
    root: appDir,
    preCompressed: true,
    cacheControl: false,
    setHeaders(reply, file) {
      reply.header('cache-control', file.startsWith(hashedFolder) ? KEEP_FOR_GOOD : 'no-cache');
      reply.header('vary', 'accept-encoding');
    },
  });
}
