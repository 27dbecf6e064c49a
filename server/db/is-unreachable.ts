/** PostgreSQL's classes for a broken connection, a shutdown and too many connections, and the socket's own. */
const CODES = /^(?:08...|57P0[123]|53300|ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT)$/u;
/** The driver gives these no code. The first is a pool that stayed full. */
const MESSAGES =
  /^(?:timeout exceeded when trying to connect|Connection terminated|Client has encountered a connection error)/u;

/** Whether a failure says only that the database is down, restarting or swamped. */
export function isDatabaseUnreachable(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  // A server that has stopped takes its socket file with it.
  const noSocket = code === 'ENOENT' && syscall === 'connect';
  return (
    noSocket ||
    CODES.test(code) ||
    MESSAGES.test(error.message) ||
    isDatabaseUnreachable(error.cause)
  );
}
