import { MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { answerCallback } from '#server/giving/ussd/answer-callback.ts';
import { sweepOnDemand } from './run-sweepers.ts';
import type { Stage } from './stage.ts';

const LATEST_CALLBACK_MS = 3 * MINUTE_MS;
/** When the sweepers run after a session has ended: from when they may, for as long as they keep trying. */
const SWEEPS_AFTER_MS = [5, 15, 40, 90].map((seconds) => seconds * SECOND_MS);

/** Sends what was dialled or entered. Gives the next screen, or undefined if the network has cut the session. */
export type Session = (entry: string) => Promise<Screen | undefined>;

export interface Screen {
  text: string;
  open: boolean;
}

/** The network and the USSD aggregator, between a phone and the server. The result opens a session. */
export function startAggregator(stage: Stage): (phone: string) => Session {
  const { ctx, dice, timeline, processes } = stage;
  const sweepCharges = sweepOnDemand(stage, 'dialled charges');
  const sweepCodes = sweepOnDemand(stage, 'dialled codes');

  return (phone) => {
    const who = { sessionID: dice.ids.uuid(), userID: 'offertory', msisdn: `233${phone.slice(1)}` };
    const asksForCodes = phone.startsWith('020');
    let entries = 0;
    let overtaken = false;

    return async (userData) => {
      const network = asksForCodes ? 'VODAFONE' : 'MTN';
      const callback = { ...who, network, userData, newSession: entries === 0 };
      entries += 1;

      async function deliver(): Promise<Screen | undefined> {
        const answer = await processes.serve('ussd', () => answerCallback(ctx, callback));
        if (answer && 'refusal' in answer)
          stage.problems.push(`No errors: a callback was refused with ${answer.refusal.body.code}`);
        const reply = answer && 'value' in answer ? answer.value : undefined;
        // With no answer, the session may have ended all the same.
        for (const ms of reply?.continueSession ? [] : SWEEPS_AFTER_MS) {
          sweepCharges(ms);
          if (asksForCodes) sweepCodes(ms);
        }
        return reply && { text: reply.message, open: reply.continueSession };
      }

      for (;;) {
        const fate = dice.weighted(stage.weather.callback);
        stage.count(`callback ${fate}`);
        if (fate === 'repeated') timeline.after(dice.between(0, 20), deliver);
        if (fate === 'late')
          timeline.after(dice.between(0, dice.pick([20 * SECOND_MS, LATEST_CALLBACK_MS])), deliver);
        const screen = fate === 'lost' || fate === 'late' ? undefined : await deliver();
        if (screen && fate !== 'reply_lost') return screen;

        // Callbacks are not numbered, so a copy that arrives after a later entry is taken for a new one.
        // The giver sees that and hangs up. A second such copy could confirm what nobody has read.
        if ((fate === 'late' && overtaken) || dice.chance(0.4)) return undefined;
        overtaken ||= fate === 'late';
        await timeline.sleep(dice.between(SECOND_MS, 5 * SECOND_MS));
      }
    };
  };
}
