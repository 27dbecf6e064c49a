import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { settlementPolls } from '#server/payments/core/tables/settlements.ts';
import { test } from '#server/testing/test-app.ts';
import { takeLease } from './lease.ts';
import { workOnRun } from './run.ts';

const lease = {
  table: settlementPolls,
  key: settlementPolls.churchId,
  until: 'dueAt',
  ms: MINUTE_MS,
};

test.for(['save', 'transaction'])(
  'a run keeps others off while it saves progress, and ends at its next %s once it is taken over',
  async (step, { app }) => {
    const { ctx, grace } = app;
    await ctx.db.insert(settlementPolls).values({ churchId: grace._id, dueAt: ctx.clock.now() });
    const seen = [];
    const takeOver = async (afterMs) => {
      app.pass(afterMs);
      seen.push((await takeLease(ctx, lease, grace._id)) ? 'taken over' : 'held');
    };
    await workOnRun(ctx, grace._id, {
      lease,
      async work(run) {
        await takeOver(MINUTE_MS - 1);
        await run.save({});
        await takeOver(MINUTE_MS - 1);
        await run.transaction(async () => seen.push('worked'));
        await takeOver(1);
        await (step === 'save' ? run.save({}) : run.transaction(async () => undefined));
        seen.push('went on');
      },
      onFailure: async () => void seen.push('failed'),
    });
    expect(seen).toEqual(['held', 'held', 'worked', 'taken over']);
  },
);
