import helmet from '@fastify/helmet';
import type { FastifyInstance } from 'fastify';
import { inlineHashes } from './serve-app.ts';

export async function addSecurityHeaders(
  server: FastifyInstance,
  publicUrl: string,
  appDir: string | null,
): Promise<void> {
  const own = (tag: 'script' | 'style'): string[] => [
    "'self'",
    ...(appDir === null ? [] : inlineHashes(appDir, tag)),
  ];
  await server.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        scriptSrc: own('script'),
        styleSrc: own('style'),
        imgSrc: ["'self'", 'data:', 'blob:'],
        // Older Safari does not count a socket as 'self'.
        connectSrc: ["'self'", publicUrl.replace(/^http/u, 'ws')],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    strictTransportSecurity: publicUrl.startsWith('https:'),
  });
}
