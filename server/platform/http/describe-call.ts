import type { FastifySchema } from 'fastify';
import { GATES } from '#common/identity/access/gates.ts';
import { isWebhook, type Call } from '#common/platform/api/call.ts';
import { errorBody, file } from '#common/platform/api/fields.ts';
import { ERRORS, type ErrorCode } from '#common/platform/errors.ts';
import { isPublic } from './public-calls.ts';

function errorResponses(call: Call): Record<number, unknown> {
  const { access } = call;
  const codes: ErrorCode[] = [...(call.errors ?? []), 'unavailable'];
  if (call.params ?? call.query ?? call.body) codes.push('invalid_request');
  if (call.method !== 'GET') codes.push('malformed_request', 'body_too_large', 'request_timeout');
  if (call.files)
    codes.push('invalid_file', 'file_too_large', 'picture_too_large', 'too_many_files');
  if (!isWebhook(call)) codes.push('invalid_token');
  if (typeof access === 'object' && 'grant' in access) codes.push('forbidden');
  if (call.pausesForMaintenance) codes.push('maintenance');
  if (!isWebhook(call) && access !== 'anyone') codes.push('sign_in_required');
  const forAccounts = typeof access === 'object' ? 'grant' in access : access === 'signed_in';
  if (forAccounts && !call.openWhileLocked) codes.push('second_fact_required');
  if (forAccounts || call.passes)
    codes.push(...GATES.filter((gate) => !call.passes?.includes(gate)));
  const statuses = new Set(codes.map((code) => ERRORS[code].status));
  return Object.fromEntries(
    [...statuses].map((status) => {
      const named = [...new Set(codes)].filter((code) => ERRORS[code].status === status);
      return [status, errorBody.describe(named.map((code) => `\`${code}\``).join(', '))];
    }),
  );
}

function whoMayCall({ access }: Call): string | undefined {
  if (typeof access !== 'object') return undefined;
  return 'grant' in access
    ? `Needs \`${access.grant}\`.`
    : `The bearer is a token for: ${access.token.join(', ')}.`;
}

/** A call as Fastify validates it, and as the OpenAPI file shows it. */
export function schemaOf(call: Call): FastifySchema & { 'x-public': boolean } {
  const { access, files } = call;
  const upload =
    files &&
    `Also takes multipart/form-data, with up to ${files.most} in \`${files.field}\`${files.single ? ` and one in \`${files.single}\`` : ''}.`;
  return {
    tags: [call.tag],
    'x-public': isPublic(call),
    summary: call.summary,
    description:
      [call.description, whoMayCall(call), upload].filter(Boolean).join(' ') || undefined,
    security: access === 'anyone' || isWebhook(call) ? [] : [{ bearer: [] }],
    ...(call.params && { params: call.params }),
    ...(call.query && { querystring: call.query }),
    ...(call.body && { body: call.body }),
    response: { ...(call.response !== file && { 200: call.response }), ...errorResponses(call) },
  };
}
