import type { Context, LocalContext } from './context.ts';
import type { IntegrityCheck } from './db/integrity.ts';
import type { Retention } from './db/retention.ts';
import type { Route } from './http/route.ts';
import type { Sweeper } from './jobs/job.ts';

/** What a domain gives the server to answer, run and check. */
export interface Domain<C extends Context> {
  routes: ((ctx: C) => Route[])[];
  sweepers?: (ctx: C) => Sweeper[];
  /** By the name of their queue. */
  workers?: Record<string, (ctx: C, id: string) => Promise<void>>;
  checks?: IntegrityCheck[];
  retention?: Retention;
  /** Adds what every installation has, demo or not. It must be safe to repeat. */
  seed?: (ctx: LocalContext) => Promise<void>;
}
