import type { Context } from '../../context.ts';
import type { Sweeper } from '../../jobs/job.ts';

export function importSweepers(_ctx: Context): Sweeper[] {
  return [];
}
