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
    let lastFailed: Promise<boolean> | undefined;
    let released = false;

    /** The last query is a `begin`, `commit` or `rollback`. If that failed, the connection is not used again. */
    function release(): void {
      if (released) return;
      released = true;
      void Promise.resolve(lastFailed).then((failed) => client.release(failed));
    }

    function query(config: QueryConfig, values?: unknown[]): Promise<QueryResult> {
      const result = Promise.resolve(lastFailed).then(() => {
        // What is left of a failed `Promise.all` would otherwise run in someone else's transaction.
        if (released) throw new Error('Transaction is closed');
        return client.query(config, values);
      });
      // Drizzle sends `begin` outside its `try`, and never releases a connection on which that failed.
      if (!lastFailed) result.catch(release);
      lastFailed = result.then(
        () => false,
        () => true,
      );
      return result;
    }
    return { query, release };
  }
  // Drizzle tells a pool from a connection by its prototype.
  return Object.assign(Object.create(pool) as Pool, { query: pool.query.bind(pool), connect });
}
