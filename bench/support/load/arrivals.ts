import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Starts some work at random moments until it is `over`, whether or not the earlier work has ended, as
 * people do. So a stall counts as often as they would meet it. `perSecond` is given the seconds that have passed.
 */
export async function arrive(
  perSecond: (seconds: number) => number,
  over: Promise<unknown>,
  work: () => Promise<unknown>,
): Promise<void> {
  const began = performance.now();
  const underWay = new Set<Promise<unknown>>();
  const stop = new AbortController();
  const fail = (error: unknown): void => stop.abort(error);
  const stopping = over.then(() => stop.abort(null), fail);
  for (let nextMs = 0; ;) {
    nextMs -= (Math.log(1 - Math.random()) * 1000) / perSecond(nextMs / 1000);
    const aheadMs = began + nextMs - performance.now();
    if (aheadMs > 0) await sleep(aheadMs);
    if (stop.signal.aborted) break;
    const working: Promise<unknown> = work().then(() => underWay.delete(working));
    working.catch(fail);
    underWay.add(working);
  }
  await Promise.all([...underWay, stopping]);
  await over;
}
