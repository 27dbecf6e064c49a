import { SECOND_MS } from '#common/durations.ts';
import type { Context } from '../../context.ts';
import type { Sweeper } from '../../jobs/job.ts';
import { checkDeliveries } from './check-deliveries.ts';
import { sendBroadcasts } from './send-broadcasts.ts';

export function broadcastSweepers(ctx: Context): Sweeper[] {
  return [
    {
      name: 'bulk SMS',
      waitsForRecovery: true,
      everyMs: SECOND_MS,
      run: () => sendBroadcasts(ctx),
    },
    { name: 'delivery reports', everyMs: 3 * SECOND_MS, run: () => checkDeliveries(ctx) },
  ];
}
