import type { Context } from '../../context.ts';
import type { Sweeper } from '../../jobs/job.ts';

export function broadcastSweepers(_ctx: Context): Sweeper[] {
  return [];
}
