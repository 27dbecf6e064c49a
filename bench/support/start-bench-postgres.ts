import { startThrowAwayPostgres } from '../../scripts/setup/throw-away-postgres.ts';
import type { Cluster } from '../../scripts/setup/throw-away-postgres.ts';

/** A throw-away cluster that goes when this process does, even if it is interrupted. */
export function startBenchPostgres(): Omit<Cluster, 'stop'> {
  const cluster = startThrowAwayPostgres();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  return cluster;
}
