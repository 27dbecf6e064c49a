import { finished } from 'node:stream';
import type { MultipartFile } from '@fastify/multipart';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Call } from '#common/platform/api/call.ts';
import type { ErrorCode } from '#common/platform/errors.ts';
import { MAX_UPLOAD_BYTES } from '#common/platform/uploads.ts';
import { ApiError } from '../api-error.ts';
import { acquireSlot } from '../heavy-work.ts';
import type { UploadedFile } from './route.ts';

const USUAL_SIZE = { bytes: MAX_UPLOAD_BYTES, error: 'file_too_large' } as const;
const LIMITS = { fieldSize: 32 * 1024, fields: 30, parts: 40 };

function refusalFor(error: unknown, field: string, tooLarge: ErrorCode): ApiError {
  if (error instanceof ApiError) return error;
  const { code } = error as { code?: string };
  if (code === 'FST_REQ_FILE_TOO_LARGE') return new ApiError(tooLarge, { field });
  return code === 'FST_FILES_LIMIT'
    ? new ApiError('too_many_files', { field })
    : new ApiError('malformed_request');
}

/** Room is taken as the bytes come, so that a slow phone holds only what it has sent. */
async function receive({ file }: MultipartFile, releases: (() => void)[]): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of file as AsyncIterable<Buffer>) {
    releases.push(await acquireSlot('upload', { size: chunk.length }));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Makes a form's fields the request's body, to be validated like JSON, and gives its files. */
export async function readMultipart(
  request: FastifyRequest,
  reply: FastifyReply,
  { field, most, single, limit = USUAL_SIZE }: NonNullable<Call['files']>,
): Promise<UploadedFile[]> {
  const fields: [string, unknown][] = [];
  const files: UploadedFile[] = [];
  const releases: (() => void)[] = [];
  const answered = new Promise((resolve) => finished(reply.raw, resolve));
  let current = field;
  try {
    for await (const part of request.parts({ limits: { ...LIMITS, fileSize: limit.bytes } })) {
      if (part.type === 'field') {
        fields.push([part.fieldname, part.value]);
        continue;
      }
      const { fieldname } = part;
      current = fieldname;
      if (fieldname !== field && fieldname !== single)
        throw new ApiError('invalid_file', { field: fieldname });
      const taken = files.filter((each) => each.field === fieldname).length;
      if (taken === (fieldname === field ? most : 1))
        throw new ApiError('too_many_files', { field: fieldname });
      const content = await receive(part, releases);
      if (part.file.truncated) throw new ApiError(limit.error, { field: fieldname });
      // Whatever its type says, a part need not have a file name.
      const name = part.filename || '';
      // A form with no file chosen still sends an empty part.
      if (content.length > 0 || name) files.push({ field: fieldname, name, content });
    }
  } catch (error) {
    // A browser reads no answer until it has sent everything, so the rest is let in and dropped.
    request.raw.unpipe().resume();
    throw refusalFor(error, current, limit.error);
  } finally {
    void answered.then(() => releases.forEach((release) => release()));
  }
  request.body = Object.fromEntries(fields);
  return files;
}
