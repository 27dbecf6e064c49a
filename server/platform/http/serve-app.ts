import path from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance, FastifyRequest } from 'fastify';

export const KEEP_FOR_GOOD = 'public, max-age=31536000, immutable';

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
