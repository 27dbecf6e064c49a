import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { constants } from 'node:zlib';
import compress from '@fastify/compress';
import type { FastifyInstance, FastifyRequest, InjectOptions } from 'fastify';
import { REQUEST_ID_HEADER } from '#common/platform/api/wire.ts';
import { PAGE_PATHS, type AnswerPage, type PageRequest } from '#common/platform/pages.ts';

/** Within a tenth of the best size, in a fortieth of the time. */
const BROTLI_QUALITY = 5;

export function pagesFolder(appDir: string): string {
  return path.join(appDir, '../pages');
}

function fetchAs(server: FastifyInstance, visitor: FastifyRequest): PageRequest['fetch'] {
  return async (url, { method, headers, body }) => {
    const reply = await server.inject({
      url,
      method: method as InjectOptions['method'],
      headers: {
        ...(headers as Record<string, string>),
        'user-agent': visitor.headers['user-agent'],
        [REQUEST_ID_HEADER]: visitor.id,
      },
      payload: body as string | undefined,
      remoteAddress: visitor.ip,
    });
    return new Response(reply.body, {
      status: reply.statusCode,
      headers: reply.headers as Record<string, string>,
    });
  };
}

/** Serves the give form, and the pages that follow it with no script, from the app's own renderer. */
export async function servePages(
  server: FastifyInstance,
  publicUrl: string,
  appDir: string,
): Promise<void> {
  const renderer = pathToFileURL(path.join(pagesFolder(appDir), 'answer-page.js')).href;
  let loading: Promise<{ answerPage: AnswerPage }> | undefined;

  await server.register(async (scope) => {
    await scope.register(compress, {
      encodings: ['br', 'gzip'],
      brotliOptions: { params: { [constants.BROTLI_PARAM_QUALITY]: BROTLI_QUALITY } },
      globalDecompression: false,
    });
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser(
      'application/x-www-form-urlencoded',
      { parseAs: 'string' },
      (_request, body, parsed) => parsed(null, new URLSearchParams(body as string)),
    );
    for (const url of PAGE_PATHS) {
      scope.route<{ Body: URLSearchParams | undefined }>({
        method: ['GET', 'POST'],
        url,
        schema: { hide: true },
        async handler(request, reply) {
          loading ??= import(renderer) as Promise<{ answerPage: AnswerPage }>;
          const page = await (
            await loading
          ).answerPage({
            url: new URL(request.url, publicUrl),
            headers: request.headers,
            fields: request.method === 'POST' ? (request.body ?? new URLSearchParams()) : undefined,
            fetch: fetchAs(server, request),
          });
          if (!page) return reply.callNotFound();
          return reply
            .status(page.status)
            .headers(page.headers)
            .type('text/html; charset=utf-8')
            .send(page.html);
        },
      });
    }
  });
}
