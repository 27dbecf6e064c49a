import { Readable } from 'node:stream';
import compress from '@fastify/compress';
import multipart from '@fastify/multipart';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Call } from '#common/platform/api/call.ts';
import { file, type Download } from '#common/platform/api/fields.ts';
import { API_BASE, ROWS_HEADER } from '#common/platform/api/wire.ts';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { pickLanguage } from '#common/platform/languages.ts';
import type { GatewayEvent } from '#server/providers/gateway.ts';
import { ApiError } from '../api-error.ts';
import type { Context } from '../context.ts';
import { acquireShare, acquireSlot } from '../heavy-work.ts';
import { addressKey } from '../limits/address-key.ts';
import type { Principal } from '../principal.ts';
import { isSameSecret } from '../tokens.ts';
import { priorityOf } from './call-priority.ts';
import { schemaOf } from './describe-call.ts';
import { readMultipart } from './read-multipart.ts';
import type { Authorizer, Route, RouteRequest, UploadedFile } from './route.ts';
import type { WhileIdle } from './shed-load.ts';

export interface Api {
  routes: readonly Route[];
  admit: Authorizer;
}

const COMPRESS_ABOVE_BYTES = 4096;
const STALLED_DOWNLOAD_MS = 3 * MINUTE_MS;
const WEBHOOK_BODY_LIMIT_BYTES = 1024 * 1024;

function readSignedEvent(ctx: Context, request: FastifyRequest): GatewayEvent {
  const body = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
  const event = ctx.providers.gateway.readWebhook(body, request.headers);
  if (!event) throw new ApiError('invalid_signature', { field: 'x-paystack-signature' });
  return event;
}

/** USSD callbacks are unsigned. With USSD off, every secret is wrong. */
function refuseWrongSecret({ config: { ussd } }: Context, secret = ''): void {
  if (!ussd || !isSameSecret(secret, ussd.secret))
    throw new ApiError('invalid_signature', { field: 'secret' });
}

/** A header that is not a bearer token counts as a dead one. */
function bearerOf({ headers }: FastifyRequest): string | undefined {
  const { authorization } = headers;
  return authorization === undefined
    ? undefined
    : (/^Bearer +(\S+)$/iu.exec(authorization)?.[1] ?? '');
}

function hasPassword(body: unknown): boolean {
  return typeof body === 'object' && body !== null && 'password' in body;
}

/** An export holds its rows and its turn until it is read, so one that nobody reads is cut. */
async function acquireExportSlot({ raw }: FastifyReply, callerKey: string): Promise<void> {
  for (const acquire of [() => acquireShare('export', callerKey), () => acquireSlot('export')]) {
    const release = await acquire();
    if (raw.destroyed) return release();
    raw.once('close', release);
  }
  raw.setTimeout(STALLED_DOWNLOAD_MS, () => raw.destroy());
}

/** Whatever a file holds, a browser neither shows it as a page nor runs it. */
async function sendDownload(
  reply: FastifyReply,
  { name, type, content, rowCount }: Download,
  callerKey: string,
): Promise<FastifyReply> {
  if (!(content instanceof Uint8Array)) await acquireExportSlot(reply, callerKey);
  if (rowCount !== undefined) reply.header(ROWS_HEADER, rowCount);
  const encoded = encodeURIComponent(name).replace(/['()*]/gu, '_');
  return reply
    .type(type)
    .header('content-disposition', `attachment; filename*=UTF-8''${encoded}`)
    .header('content-security-policy', "default-src 'none'; sandbox")
    .send(
      content instanceof Uint8Array
        ? Buffer.from(content)
        : Readable.from(content, { objectMode: false }),
    );
}

function addRoute(
  server: FastifyInstance,
  ctx: Context,
  admit: Authorizer,
  whileIdle: WhileIdle,
  route: Route,
): void {
  const { call } = route;
  const signed = call.access === 'gateway';
  const givesFile = call.response === file || call.alsoAsFile;
  const principals = new WeakMap<FastifyRequest, Principal | undefined>();
  const uploads = new WeakMap<FastifyRequest, UploadedFile[]>();
  server.route({
    method: call.method,
    url: `${API_BASE}/${call.path}`,
    schema: schemaOf(call),
    config: { access: call.access, priority: priorityOf(call) },
    bodyLimit: signed ? WEBHOOK_BODY_LIMIT_BYTES : call.bodyLimitBytes,
    onRequest: async (request) => {
      const { id, secret } = request.params as { id?: string; secret?: string };
      if (call.access === 'ussd_provider') refuseWrongSecret(ctx, secret);
      else if (!signed)
        principals.set(request, await admit(call, bearerOf(request), id?.toLowerCase()));
    },
    preValidation: async (request, reply) => {
      if (call.files && request.isMultipart())
        uploads.set(request, await readMultipart(request, reply, call.files));
    },
    handler: async (request, reply) => {
      const { params, query, body, ip: address, headers } = request;
      const language = pickLanguage(headers['accept-language']?.split(',') ?? []);
      const caller = {
        address,
        language,
        userAgent: headers['user-agent'],
        principal: principals.get(request),
      };
      const event = signed ? readSignedEvent(ctx, request) : undefined;
      const given = {
        params,
        query,
        body,
        bearer: bearerOf(request),
        files: uploads.get(request) ?? [],
      };
      const handle = async (): Promise<unknown> =>
        route.handle({ ...given, event, caller, whileIdle } as RouteRequest<Call>);
      // A hall of guests who register with a photo may share one address.
      const takesFile = given.files.length > 0 && caller.principal !== undefined;
      const share = givesFile || takesFile ? 'file' : hasPassword(body) && 'password';
      if (!share) return handle();

      const callerKey = caller.principal?.user._id ?? addressKey(ctx.config, address);
      const release = call.isPicture ? undefined : await acquireShare(share, callerKey);
      const answer = await handle().finally(release);
      const isFile = call.response === file || (call.alsoAsFile && file.safeParse(answer).success);
      return isFile ? sendDownload(reply, answer as Download, callerKey) : answer;
    },
  });
}

export async function registerApi(
  server: FastifyInstance,
  ctx: Context,
  { routes, admit }: Api,
  whileIdle: WhileIdle,
): Promise<void> {
  const add = (scope: FastifyInstance, which: (call: Call) => boolean): void => {
    for (const route of routes)
      if (which(route.call)) addRoute(scope, ctx, admit, whileIdle, route);
  };
  await server.register(async (scope) => {
    // A member's history is a megabyte of JSON, and a twentieth of that compressed.
    await scope.register(compress, {
      encodings: ['gzip'],
      threshold: COMPRESS_ABOVE_BYTES,
      globalDecompression: false,
    });
    add(scope, ({ access, files }) => access !== 'gateway' && !files);
  });

  await server.register(async (scope) => {
    await scope.register(multipart);
    add(scope, ({ files }) => files !== undefined);
  });
  await server.register((scope, _options, done) => {
    // A signature is over the bytes as they came, so these routes get them unparsed.
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, parsed) => {
      parsed(null, body);
    });
    add(scope, ({ access }) => access === 'gateway');
    done();
  });
}
