import { Socket } from 'node:net';
import { DrizzleQueryError } from 'drizzle-orm/errors';
import { pino, type DestinationStream, type Logger } from 'pino';

interface LoggedError {
  type: string;
  message: string;
  code?: unknown;
  stack?: string;
  cause?: LoggedError;
}

/**
 * Keeps an error's name, message and frames and nothing else. Drivers attach the rows and
 * parameters of a failed query, and Drizzle writes them into its message.
 */
export function describeError(error: unknown): LoggedError {
  if (!(error instanceof Error)) return { type: typeof error, message: 'A non-error was thrown' };
  const frames = error.stack?.split('\n').filter((line) => /^ {4}at /u.test(line));
  return {
    type: error.constructor.name,
    message: error instanceof DrizzleQueryError ? `Failed query: ${error.query}` : error.message,
    code: 'code' in error ? error.code : undefined,
    stack: frames?.join('\n'),
    cause: error.cause === undefined ? undefined : describeError(error.cause),
  };
}

export interface ErrorLine {
  msg: string;
  err?: LoggedError;
  reqId?: string;
  route?: string;
  sweeper?: string;
  queue?: string;
}

const MOST_HELD = 200;
const heldErrors = new WeakMap<Logger, ErrorLine[]>();

/** The errors that a log and its children have written since this was last asked. */
export function takeErrors(log: Logger): ErrorLine[] {
  return heldErrors.get(log)?.splice(0) ?? [];
}

/** Pino's own writer hangs the process on a full disk. So a file is written directly, and a line with no room is lost. */
function standardOutput(): DestinationStream | undefined {
  const stdout: NodeJS.WritableStream = process.stdout;
  if (stdout instanceof Socket) return undefined;
  if (stdout.listenerCount('error') === 0) stdout.on('error', () => undefined);
  return stdout;
}

/** One JSON object a line. */
export function createLog(level: string, destination = standardOutput()): Logger {
  const held: ErrorLine[] = [];
  function holdIfError(line: string): string {
    if (line.startsWith('{"level":"error"') && held.length < MOST_HELD)
      held.push(JSON.parse(line) as ErrorLine);
    return line;
  }
  const log = pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
      hooks: { streamWrite: holdIfError },
    },
    destination,
  );
  heldErrors.set(log, held);
  return log;
}
