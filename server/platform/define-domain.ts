import type { Context, LocalContext } from './context.ts';
import type { IntegrityCheck } from './db/integrity.ts';
import type { Retention } from './db/retention.ts';
import type { Route } from './http/route.ts';
import type { Workers } from './jobs/jobs.ts';
import type { Sweeper } from './jobs/sweepers.ts';

/** What a domain gives the server to answer, run and check. */
export interface Domain<C extends Context> {
  routes: ((ctx: C) => Route[])[];
  /** `giving` has giving's connections, for those that a giver may be waiting for. */
  sweepers?: (ctx: C, giving: C) => Sweeper[];
  /** Someone is waiting for each job, so they use giving's connections. */
  workers?: Workers<C>;
  checks?: IntegrityCheck[];
  retention?: Retention;
  /** Adds what every installation has, demo or not. It must be safe to repeat. */
  seed?: (ctx: LocalContext) => Promise<void>;
}
