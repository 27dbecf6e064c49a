import { SECOND_MS } from '#common/platform/durations.ts';
import type { Context } from '#server/platform/context.ts';
import type { Sweeper } from '#server/platform/jobs/sweepers.ts';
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
