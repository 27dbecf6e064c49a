import { expect, onTestFinished, test } from 'vitest';
import { startSeededDemo } from '#server/testing/seeded-demo.ts';
import { EXAMPLES } from '../../bench/support/fuzz/examples.ts';
import { fuzzRoutes } from '../../bench/support/fuzz/fuzz-routes.ts';

test('no route answers 500 to wrong or extreme values', { timeout: 400_000 }, async () => {
  // No other test takes every route to the embedded engine.
  const demo = await startSeededDemo({ LOG_LEVEL: 'error' }, 'embedded');
  onTestFinished(demo.close);

  const { faults, routes, handled, neverLetIn, neverSucceeded } = await fuzzRoutes(demo.origin, {
    seed: 1,
    each: 2,
    tries: 2,
  });
  expect(faults, demo.output()).toEqual([]);
  // Refusals at the door would prove nothing.
  expect(neverLetIn.length).toBeLessThan(routes / 10);
  expect(neverSucceeded.length).toBeLessThan(routes / 3);
  expect([...neverLetIn, ...neverSucceeded].filter((route) => route in EXAMPLES)).toEqual([]);
  expect(handled).toBeGreaterThan(routes / 2);
});
