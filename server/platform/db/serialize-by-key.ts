const queuesOf = new WeakMap<object, Map<string, Promise<unknown>>>();

/**
 * Runs this process's work under one key a piece at a time. It is no lock. It keeps a crowd that
 * wants one lock from waiting for it on every connection of the pool, which all else needs too.
 * Work that names its `server`, by its context, waits only for that server's.
 */
export function serializeByKey<Result>(
  key: string,
  work: () => Promise<Result>,
  server: object = globalThis,
): Promise<Result> {
  const queues = queuesOf.get(server) ?? new Map<string, Promise<unknown>>();
  queuesOf.set(server, queues);
  const result = (queues.get(key) ?? Promise.resolve()).then(work);
  const ended = result
    .catch(() => undefined)
    .finally(() => {
      if (queues.get(key) === ended) queues.delete(key);
    });
  queues.set(key, ended);
  return result;
}
