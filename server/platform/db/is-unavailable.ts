/**
 * PostgreSQL's codes for a broken connection, a shutdown, a lack of disk, memory or connections, and a
 * database that only reads, as hosted ones do when they are full.
 */
const SQL_STATES = /^(?:08...|57P0[123]|53[0-3]00|25006)$/u;
const SOCKET_CODES =
  /^E(?:CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|(?:HOST|NET)UNREACH|NOTFOUND|AI_AGAIN)$/u;
/** The driver gives these no code. The first is a pool that stayed full. */
const MESSAGES =
  /^(?:timeout exceeded when trying to connect|Connection terminated|Client has encountered a connection error)/u;

/** Whether a failure says only that the database is down, restarting, swamped or full. */
export function isDatabaseUnavailable(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  // A server that has stopped takes its socket file with it.
  const noSocket = code === 'ENOENT' && syscall === 'connect';
  return (
    noSocket ||
    SQL_STATES.test(code) ||
    SOCKET_CODES.test(code) ||
    MESSAGES.test(error.message) ||
    isDatabaseUnavailable(error.cause)
  );
}

/** Whether the database has answered a statement with an error, and so has done nothing of it. */
export function isRefusal(error: unknown): boolean {
  if (!(error instanceof Error) || isDatabaseUnavailable(error)) return false;
  return 'severity' in error || isRefusal(error.cause);
}
