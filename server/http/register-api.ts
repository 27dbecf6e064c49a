import type { FastifyInstance, FastifyRequest, FastifySchema } from 'fastify';
import type { Call } from '#common/api/call.ts';
import { errorBody } from '#common/api/fields.ts';
import { API_BASE } from '#common/api/wire.ts';
import { ERRORS, type ErrorCode } from '#common/errors.ts';
import { pickLanguage } from '#common/languages.ts';
import { ApiError } from '../api-error.ts';
import type { Context } from '../context.ts';
import type { GatewayEvent } from '../providers/gateway.ts';
import type { Route, RouteRequest } from './route.ts';

const WEBHOOK_BODY_LIMIT_BYTES = 1024 * 1024;

function errorResponses(call: Call): Record<number, unknown> {
  const codes: ErrorCode[] = [...(call.errors ?? [])];
  if (call.params ?? call.query ?? call.body) codes.push('invalid_request');
  if (call.method !== 'GET') codes.push('malformed_request', 'body_too_large');
  if (call.access !== 'gateway') codes.push('invalid_token');
  const statuses = new Set(codes.map((code) => ERRORS[code].status));
  return Object.fromEntries(
    [...statuses].map((status) => {
      const named = codes.filter((code) => ERRORS[code].status === status);
      return [status, errorBody.describe(named.map((code) => `\`${code}\``).join(', '))];
    }),
  );
}

function schemaOf(call: Call): FastifySchema {
  return {
    tags: [call.tag],
    summary: call.summary,
    description: call.description,
    ...(call.params && { params: call.params }),
    ...(call.query && { querystring: call.query }),
    ...(call.body && { body: call.body }),
    response: { 200: call.response, ...errorResponses(call) },
  };
}

function readSignedEvent(ctx: Context, request: FastifyRequest): GatewayEvent {
  const body = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
  const event = ctx.providers.gateway.readWebhook(body, request.headers);
  if (!event) throw new ApiError('invalid_signature', { field: 'x-paystack-signature' });
  return event;
}

function addRoute(server: FastifyInstance, ctx: Context, route: Route): void {
  const { call } = route;
  const signed = call.access === 'gateway';
  server.route({
    method: call.method,
    url: `${API_BASE}/${call.path}`,
    schema: schemaOf(call),
    config: { access: call.access },
    ...(signed && { bodyLimit: WEBHOOK_BODY_LIMIT_BYTES }),
    onRequest: (request, _reply, done) => {
      // This server issues no tokens, so any that is presented is dead.
      const hasToken = !signed && request.headers.authorization !== undefined;
      done(hasToken ? new ApiError('invalid_token') : undefined);
    },
    handler: async (request) => {
      const { params, query, body, ip, headers } = request;
      const language = pickLanguage(headers['accept-language']?.split(',') ?? []);
      const event = signed ? readSignedEvent(ctx, request) : undefined;
      const parsed = { params, query, body, event, caller: { address: ip, language } };
      return route.handle(parsed as RouteRequest<Call>);
    },
  });
}

export async function registerApi(
  server: FastifyInstance,
  ctx: Context,
  routes: readonly Route[],
): Promise<void> {
  const isSigned = (route: Route): boolean => route.call.access === 'gateway';
  for (const route of routes) if (!isSigned(route)) addRoute(server, ctx, route);

  await server.register((scope, _options, done) => {
    // A signature is over the bytes as they came, so these routes get them unparsed.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, parsed) => {
      parsed(null, body);
    });
    for (const route of routes) if (isSigned(route)) addRoute(scope, ctx, route);
    done();
  });
}
