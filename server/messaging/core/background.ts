import { SECOND_MS } from '#common/platform/durations.ts';
import type { Context } from '#server/platform/context.ts';
import type { Sweeper } from '#server/platform/jobs/sweepers.ts';
import { followMessages } from './follow-messages.ts';
import { LANES } from './lanes.ts';
import { sweepLane } from './send-messages.ts';

export const MESSAGE_QUEUES = LANES.map(({ queue }) => queue);

export function messageSweepers(ctx: Context): Sweeper[] {
  return [
    ...LANES.map((lane): Sweeper => ({
      name: `messages (${lane.queue})`,
      everyMs: 10 * SECOND_MS,
      run: (stopping) => sweepLane(ctx, lane, stopping),
    })),
    { name: 'message results', everyMs: 5 * SECOND_MS, run: () => followMessages(ctx) },
  ];
}
