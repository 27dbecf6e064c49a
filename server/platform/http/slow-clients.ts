import { STATUS_CODES } from 'node:http';
import { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { API_HEADER } from '#common/platform/api/wire.ts';
import { MINUTE_MS } from '#common/platform/durations.ts';
import type { ErrorCode } from '#common/platform/errors.ts';
import { ApiError } from '../api-error.ts';

/** The longest that a request may take to arrive, however steadily it comes. */
export const ARRIVAL_LIMIT_MS = 30 * MINUTE_MS;
/** More than any body of JSON but a count's, so those have a minute. */
const LEAST_BYTES_PER_MINUTE = 60_000;

const CLIENT_ERRORS: Record<string, ErrorCode> = {
  ERR_HTTP_REQUEST_TIMEOUT: 'request_timeout',
  HPE_HEADER_OVERFLOW: 'body_too_large',
};

function refuseAndClose(socket: Socket, code: ErrorCode): void {
  const { status, body } = new ApiError(code);
  const json = JSON.stringify(body);
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'content-type: application/json',
    `content-length: ${Buffer.byteLength(json)}`,
    `${API_HEADER}: 2`,
    'connection: close',
  ];
  if (socket.writable) socket.write(`${head.join('\r\n')}\r\n\r\n${json}`);
  socket.destroy();
}

/** Answers from the catalogue what Node refuses before any route sees it. */
export function answerClientError({ code = '' }: NodeJS.ErrnoException, socket: Socket): void {
  refuseAndClose(socket, CLIENT_ERRORS[code] ?? 'malformed_request');
}

/** A body is cut when it stops coming, and not for being slow: a photo takes minutes over a weak cell. */
export function cutStalledBodies(server: FastifyInstance): void {
  server.addHook('onRequest', ({ raw }, _reply, done) => {
    const { socket } = raw;
    // A request that is injected has no connection to stall.
    if (!(socket instanceof Socket)) return done();
    let bytesBefore = socket.bytesRead;
    const timer = setInterval(() => {
      const gained = socket.bytesRead - bytesBefore;
      bytesBefore = socket.bytesRead;
      if (!raw.complete && gained >= LEAST_BYTES_PER_MINUTE) return;
      clearInterval(timer);
      if (!raw.complete) refuseAndClose(socket, 'request_timeout');
    }, MINUTE_MS).unref();
    raw.once('close', () => clearInterval(timer));
    return done();
  });
}
