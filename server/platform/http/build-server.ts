import type { IncomingHttpHeaders } from 'node:http';
import proxyAddr from '@fastify/proxy-addr';
import swagger from '@fastify/swagger';
import { fastify, LogController, type FastifyBaseLogger, type FastifyInstance } from 'fastify';
import {
  jsonSchemaTransform,
  serializerCompiler,
  validatorCompiler,
} from 'fastify-type-provider-zod';
import type { Access } from '#common/platform/api/call.ts';
import { API_BASE, API_HEADER, REQUEST_ID_HEADER } from '#common/platform/api/wire.ts';
import { ApiError } from '../api-error.ts';
import type { Context } from '../context.ts';
import { countRequest } from '../metrics.ts';
import type { CallPriority } from './call-priority.ts';
import { drainOnClose } from './drain-on-close.ts';
import { registerApi, type Api } from './register-api.ts';
import { addSecurityHeaders } from './security-headers.ts';
import { sendError } from './send-error.ts';
import { isAppPage, serveApp } from './serve-app.ts';
import { serveBrand } from './serve-brand.ts';
import { serveHealth } from './serve-health.ts';
import { servePages } from './serve-pages.ts';
import { shedLoad } from './shed-load.ts';
import { answerClientError, ARRIVAL_LIMIT_MS, cutStalledBodies } from './slow-clients.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
    priority?: CallPriority;
  }
}

const BODY_LIMIT_BYTES = 32 * 1024;
const OPEN_TO_ALL = { schema: { hide: true }, config: { access: 'anyone' } } as const;

const WELL_FORMED = /^[\w=.:-]{8,100}$/u;

/** A trusted proxy's id is kept, so that its log and ours can be joined. Any other request gets a new one. */
export function requestIds(
  trustedProxies: readonly string[],
  newId: () => string,
): (request: { headers: IncomingHttpHeaders; socket: { remoteAddress?: string } }) => string {
  // What Fastify's `trustProxy` uses, so that the two agree.
  const isTrusted = proxyAddr.compile([...trustedProxies]);
  return ({ headers, socket }) => {
    const given = headers[REQUEST_ID_HEADER];
    if (typeof given !== 'string' || !WELL_FORMED.test(given)) return newId();
    const peer = socket.remoteAddress;
    return peer !== undefined && isTrusted(peer, 0) ? given : newId();
  };
}

function addHooks(server: FastifyInstance): void {
  server.addHook('onRoute', ({ url, config }) => {
    if (url.startsWith('/api/') && config?.access === undefined) {
      throw new Error(`${url} does not declare who may call it`);
    }
  });
  server.addHook('onRequest', (request, reply, done) => {
    reply.header(REQUEST_ID_HEADER, request.id);
    if (request.url.startsWith('/api/'))
      reply.headers({ [API_HEADER]: '2', 'cache-control': 'no-store' });
    done();
  });
  // The route's pattern is logged and never the address, which may hold a gift's reference.
  server.addHook('onResponse', (request, reply, done) => {
    const { method } = request;
    const route = request.routeOptions.url;
    const { statusCode: status, elapsedTime } = reply;
    countRequest(method, route, status, elapsedTime);
    const level = request.url.startsWith('/api/') ? 'info' : 'debug';
    request.log[level]({ method, route, status, ms: Math.round(elapsedTime) }, 'Request');
    done();
  });
}

/** `appDir` is the built app, or null to serve the API alone. */
export async function buildServer(
  ctx: Context,
  api: Api,
  appDir: string | null,
): Promise<FastifyInstance> {
  const { publicUrl, trustedProxies } = ctx.config;
  const loggerInstance: FastifyBaseLogger = ctx.log;
  const server = fastify({
    loggerInstance,
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: requestIds(trustedProxies, () => ctx.ids.uuid()),
    bodyLimit: BODY_LIMIT_BYTES,
    requestTimeout: ARRIVAL_LIMIT_MS,
    clientErrorHandler: answerClientError,
    trustProxy: trustedProxies.length > 0 ? trustedProxies : false,
    frameworkErrors: sendError,
    forceCloseConnections: true,
    return503OnClosing: false,
    // Also the time that closing may wait for requests.
    pluginTimeout: 25_000,
  });
  server.setValidatorCompiler(validatorCompiler);
  server.setSerializerCompiler(serializerCompiler);
  server.setErrorHandler(sendError);
  server.removeContentTypeParser('text/plain');
  addHooks(server);
  cutStalledBodies(server);
  drainOnClose(server);
  const whileIdle = shedLoad(server, ctx.config);

  await addSecurityHeaders(server, publicUrl, appDir);
  await server.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Offertory API', version: '2' },
      servers: [{ url: publicUrl }],
      components: { securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } },
    },
    transform: jsonSchemaTransform,
  });
  await registerApi(server, ctx, api, whileIdle);

  server.get(`${API_BASE}/openapi.json`, OPEN_TO_ALL, () => server.swagger());
  serveHealth(server, ctx);

  if (appDir !== null) {
    await serveApp(server, appDir);
    await servePages(server, publicUrl, appDir);
  }
  serveBrand(server, ctx, appDir);
  server.setNotFoundHandler((request, reply) => {
    if (appDir === null || !isAppPage(request)) throw new ApiError('not_found');
    return reply.sendFile('index.html');
  });
  return server;
}
