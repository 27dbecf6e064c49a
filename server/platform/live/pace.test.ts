import { expect, onTestFinished, test, vi } from 'vitest';
import { Pace } from './pace.ts';

test('the first news goes at once, the last after the pause, and other keys do not wait', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [pace, told] = [new Pace(1000), []];
  for (const news of ['a1', 'a2', 'b1', 'a3']) pace.run(news[0], () => told.push(news));
  expect(told).toEqual(['a1', 'b1']);
  vi.advanceTimersByTime(5000);
  expect(told).toEqual(['a1', 'b1', 'a3']);
});
