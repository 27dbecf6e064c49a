import type { Pool, PoolClient } from 'pg';
import { OperatorError } from '../operator-error.ts';

/** Against a pooler that hands out its backends in rotation, one round could be lucky. */
const ROUNDS = 3;
const UNKNOWN_AUTHORITY =
  /^(?:(?:DEPTH_ZERO_)?SELF_SIGNED_CERT|UNABLE_TO_(?:VERIFY_LEAF|GET_ISSUER))/u;

async function backendOf(client: PoolClient): Promise<number | undefined> {
  return (await client.query<{ pid: number }>('select pg_backend_pid() as pid')).rows[0]?.pid;
}

/** In transaction mode a pooler lends one client's backend to the next, or gives the first another. */
async function haveOwnBackends(one: PoolClient, other: PoolClient): Promise<boolean> {
  const own = await backendOf(one);
  for (let round = 0; round < ROUNDS; round += 1) {
    await other.query('begin');
    const kept = (await backendOf(other)) !== own && (await backendOf(one)) === own;
    await other.query('rollback');
    if (!kept) return false;
  }
  return true;
}

async function keepsSessions(pool: Pool): Promise<boolean> {
  const one = await pool.connect();
  try {
    const other = await pool.connect();
    return await haveOwnBackends(one, other).finally(() => other.release());
  } finally {
    one.release();
  }
}

function mendFor({ code = '' }: NodeJS.ErrnoException): string {
  if (UNKNOWN_AUTHORITY.test(code)) {
    return (
      "\nThe database's certificate is checked, also with sslmode=require, and its authority is not a public one. " +
      "Download the authority's certificate from your provider, and end DATABASE_URL with:\n" +
      '  ?sslmode=verify-full&sslrootcert=/path/to/ca.crt'
    );
  }
  return code === 'ERR_TLS_CERT_ALTNAME_INVALID'
    ? "\nIn DATABASE_URL, use the host name that the database's certificate has."
    : '';
}

/** Says what to mend in a connection that fails, or that would break locks and `LISTEN` without an error. */
export async function checkConnection(pool: Pool): Promise<void> {
  const kept = await keepsSessions(pool).catch((error: NodeJS.ErrnoException) => {
    throw new OperatorError(
      `Could not connect to the database at DATABASE_URL: ${error.message || 'no answer'}${mendFor(error)}`,
    );
  });
  if (kept) return;
  throw new OperatorError(
    'DATABASE_URL leads to a pooler in transaction mode, where locks and LISTEN do not work. ' +
      "Use the database's direct address, or a pooler in session mode:\n" +
      '  Neon: remove "-pooler" from the host name\n' +
      '  Supabase: use port 5432 in place of 6543\n' +
      '  PgBouncer: set pool_mode = session',
  );
}
