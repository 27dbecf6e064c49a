import { liveQuery } from 'dexie';
import { useEffect, useState } from 'react';
import { database, type Database } from '#src/offline/database.ts';
import { useSignal } from './use-signal.ts';

/**
 * Follows a Dexie query through changes made in any tab or the service worker. Gives undefined
 * until it has been read, and `ifBroken` if storage cannot be. Both arguments must be stable.
 */
export function useLiveQuery<Result>(
  query: () => Promise<Result>,
  ifBroken: Result,
): Result | undefined {
  const [read, setRead] = useState<{ query: unknown; from: Database; result: Result }>();
  const used = useSignal(database);
  useEffect(() => {
    const subscription = liveQuery(query).subscribe({
      next: (result) => setRead({ query, from: used, result }),
      error: () => setRead({ query, from: used, result: ifBroken }),
    });
    return () => subscription.unsubscribe();
  }, [query, ifBroken, used]);
  return read?.query === query ? read.result : undefined;
}
