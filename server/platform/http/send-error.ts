import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';
import { API_HEADER, REQUEST_ID_HEADER } from '#common/platform/api/wire.ts';
import { SECOND_MS } from '#common/platform/durations.ts';
import { ApiError } from '../api-error.ts';
import { isDatabaseUnavailable } from '../db/is-unavailable.ts';
import { overloadError } from './shed-load.ts';

const MAX_DETAILS = 20;

function toApiError(error: FastifyError): ApiError | null {
  if (error instanceof ApiError) return error;
  if (hasZodFastifySchemaValidationErrors(error)) {
    const details = error.validation.slice(0, MAX_DETAILS).map((issue) => ({
      field: issue.instancePath.slice(1).replaceAll('/', '.') || 'body',
      message: issue.message ?? 'Not valid',
    }));
    return new ApiError('invalid_request', { details });
  }
  const { statusCode = 500 } = error;
  if (statusCode === 413) return new ApiError('body_too_large', { field: 'body' });
  if (statusCode === 415) return new ApiError('unsupported_media_type', { field: 'content-type' });
  if (statusCode === 403 || statusCode === 404) return new ApiError('not_found');
  return statusCode < 500 ? new ApiError('malformed_request') : null;
}

/** Answers any failure from the catalogue. What was unexpected is logged, and never shown. */
export function sendError(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const known = error instanceof Error ? toApiError(error as FastifyError) : null;
  if (!known)
    request.log.error({ err: error, route: request.routeOptions.url }, 'A request failed');
  const { status, body, retryAfterMs, page } =
    known ?? (isDatabaseUnavailable(error) ? overloadError() : new ApiError('internal_error'));
  if (retryAfterMs !== undefined) reply.header('retry-after', Math.ceil(retryAfterMs / SECOND_MS));
  if (page !== undefined) reply.header('refresh', `0; url=${page}`);
  // Fastify's own refusals come here without passing any hook.
  const headers = {
    [API_HEADER]: '2',
    [REQUEST_ID_HEADER]: request.id,
    'cache-control': 'no-store',
  };
  void reply.status(status).headers(headers).send(body);
}
