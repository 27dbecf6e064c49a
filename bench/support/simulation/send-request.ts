import { MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import type { Answer } from './processes.ts';
import type { Stage } from './stage.ts';

const APP_TIMEOUT_MS = 15 * SECOND_MS;
const LONGEST_BACKOFF_MS = 8 * MINUTE_MS;
const LATEST_REQUEST_MS = 3 * MINUTE_MS;

/** Refusals that an honest caller can meet. Any other is a fault. */
const EXPECTED = new Set<string>(['payment_in_progress', 'refund_too_large', 'gift_disputed']);

/**
 * Sends a request as an outbox does: again and again, until the server's own answer comes back.
 * Gives undefined for a refusal. Copies that it gave up on may still arrive, after later requests.
 */
export async function sendRequest<Value>(
  stage: Stage,
  activity: string,
  work: () => Promise<Value>,
  alsoExpected: string[] = [],
): Promise<Value | undefined> {
  const { dice, timeline, processes } = stage;
  const deliver = (): Promise<Answer<Value>> => processes.serve(activity, work);

  let longestWaitMs = APP_TIMEOUT_MS;
  // Each crash holds a recovery up for its lease, and an outbox waits however long that takes.
  for (let tries = 0; tries < 100; tries += Number(stage.recoveredAtMs !== Infinity)) {
    const fate = dice.weighted(stage.weather.request);
    stage.count(`request ${fate}`);
    if (fate === 'repeated') timeline.after(dice.between(0, 20), deliver);
    if (fate === 'late') timeline.after(dice.between(0, LATEST_REQUEST_MS), deliver);
    const answer = fate === 'lost' || fate === 'late' ? undefined : await deliver();

    if (answer && fate !== 'reply_lost') {
      if ('value' in answer) return answer.value;
      const { code } = answer.refusal.body;
      stage.count(`refused ${code}`);
      if (answer.refusal.status < 500) {
        // A gift or booking that never reached the gateway is gone with a restore.
        const lost =
          ['gift_not_found', 'booking_not_found'].includes(code) &&
          stage.recoveredAtMs !== undefined;
        if (!EXPECTED.has(code) && !alsoExpected.includes(code) && !lost)
          stage.problems.push(`No errors: ${activity} was refused with ${code}`);
        return undefined;
      }
    }
    await timeline.sleep(dice.between(SECOND_MS, longestWaitMs));
    if (answer && 'refusal' in answer)
      longestWaitMs = Math.min(2 * longestWaitMs, LONGEST_BACKOFF_MS);
  }
  stage.problems.push(`No errors: ${activity} was never answered`);
  return undefined;
}
