import type { Pool, QueryConfig, QueryResult } from 'pg';

interface Connection {
  query(config: QueryConfig, values?: unknown[]): Promise<QueryResult>;
  release(): void;
}

/**
 * The pool as Drizzle uses it, with transactions that behave as the embedded engine's do. Code that is handed
 * a `Db` may start several queries at once, and cannot tell that it has only one connection, which takes one at a time.
 */
export function orderlyPool(pool: Pool): Pool {
  async function connect(): Promise<Connection> {
    const client = await pool.connect();
    let last: Promise<unknown> = Promise.resolve();
    let released = false;
    return {
      query(config, values) {
        const result = last.then(() => {
          // What is left of a failed `Promise.all` would otherwise run in someone else's transaction.
          if (released) throw new Error('Transaction is closed');
          return client.query(config, values);
        });
        last = result.catch(() => undefined);
        return result;
      },
      release() {
        released = true;
        void last.then(() => client.release());
      },
    };
  }
  // Drizzle tells a pool from a connection by its prototype.
  return Object.assign(Object.create(pool) as Pool, { query: pool.query.bind(pool), connect });
}
