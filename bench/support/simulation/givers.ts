import type { GiftMethod, GiftState } from '#common/giving/api/giving.ts';
import { DAY_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import type { Transaction } from '#sandbox/world.ts';
import { cancelByDeviceId } from '#server/giving/give/cancel-gift.ts';
import { resumeGift, submitGiftCode, verifyGift } from '#server/giving/give/follow-gift.ts';
import { startGift } from '#server/giving/give/start-gift.ts';
import { beginPlan } from '#server/giving/recurring/begin-plan.ts';
import { sweepWatched } from '#server/payments/sweepers/sweep-watched.ts';
import type { Caller } from '#server/platform/principal.ts';
import { termsOfIntent, type Intent } from '../intents.ts';
import { chargeOf, codeFor, payOnPage } from './payers.ts';
import { sendRequest } from './send-request.ts';
import { FIRST_SERVICE_MS, type Stage } from './stage.ts';

export interface Giver {
  intent: Intent;
  caller: Caller;
  /** The ways in which they can pay, the first being tried first. */
  methods: GiftMethod[];
  saveMethod?: boolean;
  /** Set if they have taken its dial string, after which the outbox starts no payment without a tap. */
  dialledGiftId?: string;
}

type Send = (attempt: number, method: GiftMethod | undefined) => Promise<GiftState | undefined>;

const MOST_TURNS = 14;

/** Pays from the link in a reminder, with no sign-in. */
export function byLink(stage: Stage, reference: string, { address }: Caller): Send {
  return (attemptNumber, method) =>
    sendRequest(stage, 'pay by link', () =>
      resumeGift(stage.ctx, reference, {
        attemptNumber,
        method: method?.kind === 'saved_card' ? undefined : method,
        address,
      }),
    );
}

/** Does what the screen asks, or loses patience, or puts the phone away. Gives the last that it showed. */
export async function followScreen(
  stage: Stage,
  { caller, methods }: Giver,
  first: GiftState,
  send: Send,
): Promise<GiftState> {
  const { ctx, dice, timeline } = stage;
  const { reference } = first;
  const opened = new Set<Transaction>();
  let state = first;
  let method = methods[0];

  /** As a request that is held until the sweeper has asked. */
  const verify = (): Promise<GiftState | undefined> =>
    sendRequest(stage, 'verify', async () => {
      const asked = { reference, secret: first.link_secret };
      await verifyGift(ctx, asked, caller);
      await sweepWatched(ctx);
      return verifyGift(ctx, asked, caller);
    });

  async function tryAgain(): Promise<GiftState | undefined> {
    stage.count('try again');
    const chosen = dice.pick(methods);
    const answer = await send(state.attempt + 1, chosen);
    if (answer) method = chosen;
    return answer;
  }

  function enterCode(): Promise<GiftState | undefined> {
    const code = codeFor(stage, state);
    return sendRequest(stage, 'enter code', () => submitGiftCode(ctx, reference, code));
  }

  for (let turn = 1; turn <= MOST_TURNS && state.next_step !== null; turn += 1) {
    const step = state.next_step;
    const page = step === 'open_checkout' && chargeOf(stage, state);
    if (page && !opened.has(page)) timeline.after(0, () => payOnPage(stage, page));
    if (page) opened.add(page);
    if (dice.chance(step === 'approve_prompt' && turn === 1 ? 0.3 : 0.05)) break;

    await timeline.sleep(
      dice.between(2, step === 'approve_prompt' || page ? 40 * turn : 15) * SECOND_MS,
    );
    const impatient = step !== 'start_payment' && dice.chance(0.08);
    let next = verify;
    if (step === 'try_again' || impatient) next = tryAgain;
    else if (step === 'enter_code') next = enterCode;
    else if (step === 'wait' || (step === 'start_payment' && !state.automatic))
      next = () => send(state.attempt, method);
    state = (await next()) ?? state;
  }
  return state;
}

/** One gift from a phone's outbox, from its tap until its giver stops looking. */
export async function give(stage: Stage, giver: Giver): Promise<GiftState | undefined> {
  const { ctx, dice, timeline } = stage;
  const { intent, caller, methods, saveMethod, dialledGiftId } = giver;
  const [firstMethod = { kind: 'card' }] = methods;
  const terms = {
    ...termsOfIntent(intent),
    gift_id: dialledGiftId ?? dice.ids.uuid(),
    save_method: saveMethod,
  };
  // So that every gift has somewhere to send its receipt.
  const contact = { email: `giver.${intent.totalMinor}@example.org` };

  function initialize(attempt: number, method = firstMethod, present = true): ReturnType<Send> {
    const tap = { giver_present: present, tapped_at: timeline.now().toISOString() };
    const request = { ...terms, ...tap, giver: contact, attempt, method };
    return sendRequest(stage, 'give', () => startGift(ctx, request, caller, beginPlan));
  }

  if (dice.chance(0.05)) {
    stage.count('cancel');
    timeline.after(dice.pick([0, 100, dice.between(0, MINUTE_MS)]), async () => {
      await sendRequest(stage, 'cancel', () => cancelByDeviceId(ctx, terms, caller));
      intent.cancelledAtMs = timeline.nowMs();
    });
  }

  const present = !dialledGiftId && dice.chance(0.88);
  const first = await initialize(1, firstMethod, present);
  if (!first) return undefined;
  intent.reference = first.reference;
  intent.mustBeCharged =
    !dialledGiftId && firstMethod.kind === 'saved_card' && methods.length === 1;
  // Most phones send it again, as it was first or as it last stood. Only the gateway knows of the rest.
  let last = first;
  if (stage.recoveredAtMs === undefined && timeline.nowMs() > FIRST_SERVICE_MS + DAY_MS) {
    stage.afterRestore.push(() => {
      if (dice.chance(0.3)) return undefined;
      stage.count('sent again after a restore');
      return initialize(
        dice.pick([1, last.attempt]),
        firstMethod,
        !dialledGiftId && dice.chance(0.7),
      );
    });
  }
  const linked = !present && !caller.principal && dice.chance(0.5);
  last = await followScreen(
    stage,
    giver,
    first,
    linked ? byLink(stage, first.reference, caller) : initialize,
  );
  return last;
}
