import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import helmet from '@fastify/helmet';
import type { FastifyInstance } from 'fastify';
import { pagesFolder } from './serve-pages.ts';

/** The hashes by which the policy allows our own inline blocks. The give form's template has them all. */
function inlineHashes(appDir: string, tag: 'script' | 'style'): string[] {
  const html = readFileSync(path.join(pagesFolder(appDir), 'form.html'), 'utf8');
  return [...html.matchAll(new RegExp(`<${tag}>(.*?)</${tag}>`, 'gsu'))].map(
    ([, content = '']) => `'sha256-${createHash('sha256').update(content).digest('base64')}'`,
  );
}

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
