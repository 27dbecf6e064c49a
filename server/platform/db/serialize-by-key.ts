const queues = new Map<string, Promise<unknown>>();

/**
 * Runs this process's work under one key a piece at a time. It is no lock. It keeps a crowd that
 * wants one lock from waiting for it on every connection of the pool, which all else needs too.
 */
export function serializeByKey<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
  const result = (queues.get(key) ?? Promise.resolve()).then(work);
  const ended = result
    .catch(() => undefined)
    .finally(() => {
      if (queues.get(key) === ended) queues.delete(key);
    });
  queues.set(key, ended);
  return result;
}
