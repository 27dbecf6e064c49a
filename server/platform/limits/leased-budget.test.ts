import { expect } from 'vitest';
import { MINUTE_MS } from '#common/platform/durations.ts';
import { test } from '#server/testing/test-app.ts';
import { LeasedBudgets } from './leased-budget.ts';

const LIMIT = { key: 'calls', cap: 185, windowMs: MINUTE_MS };

async function allowedOf(app, processes, tries) {
  const spends = Array.from({ length: tries }, (_none, at) =>
    processes[at % processes.length].spend(app.ctx, LIMIT),
  );
  return (await Promise.all(spends)).filter(({ allowed }) => allowed).length;
}

test('processes that lease blocks spend a budget to its last unit, and no further', async ({
  app,
}) => {
  expect(await allowedOf(app, [new LeasedBudgets(), new LeasedBudgets()], 400)).toBe(LIMIT.cap);
});

test('what is left of a block is not carried into the next minute', async ({ app }) => {
  const process = new LeasedBudgets();
  await allowedOf(app, [process], 1);
  app.pass(MINUTE_MS);
  expect(await allowedOf(app, [process], 190)).toBe(LIMIT.cap);
});
