import type { Context } from './context.ts';
import type { IntegrityCheck } from './db/integrity.ts';
import type { Route } from './http/route.ts';
import type { Sweeper } from './jobs/job.ts';

/** What an area gives the server to answer, run and check. */
export interface Domain<C extends Context> {
  routes: (ctx: C) => Route[];
  sweepers?: (ctx: C) => Sweeper[];
  workers?: Record<string, (ctx: C, id: string) => Promise<void>>;
  checks?: IntegrityCheck[];
}
