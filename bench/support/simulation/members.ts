import { dayIn } from '#common/platform/days.ts';
import { DAY_MS, MINUTE_MS, SECOND_MS } from '#common/platform/durations.ts';
import { describeGift } from '#server/giving/core/describe-gift.ts';
import { cancel, changeOwnPlan } from '#server/giving/recurring/change-plan.ts';
import { createPlan } from '#server/giving/recurring/create-plan.ts';
import { findPeriod } from '#server/giving/recurring/plan-store.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import type { Assembly } from '../congregation.ts';
import { termsOfIntent, type Intent, type Intents } from '../intents.ts';
import { byLink, followScreen, give } from './givers.ts';
import { sendRequest } from './send-request.ts';
import { FIRST_SERVICE_MS, type Stage } from './stage.ts';

const WEEK_MS = 7 * DAY_MS;
/** After this many declines of one gift, its recurring offering pauses. */
const MOST_DECLINES = 3;

export interface Member {
  caller: SignedInCaller;
  assembly: Assembly;
  wallet: { kind: 'mobile_money'; phone: string };
  hasCard?: boolean;
  plan?: {
    id: string;
    terms: Omit<Intent, 'fromMs'>;
    byCard: boolean;
    gifts: Intent[];
    stoppedAtMs?: number;
  };
}

/** Gives by card and keeps it, then sets up a weekly offering for the Sundays that are left. */
export async function beginAsMember(
  stage: Stage,
  intents: Intents,
  member: Member,
  services: number,
): Promise<void> {
  const { ctx, dice } = stage;
  const { caller, assembly, wallet } = member;
  const intent = intents.add(assembly);
  const last = await give(stage, { intent, caller, methods: [{ kind: 'card' }], saveMethod: true });
  member.hasCard = last?.status === 'success';

  const plan = {
    id: dice.ids.uuid(),
    terms: intents.price(assembly),
    byCard: member.hasCard,
    gifts: [],
  };
  const sunday = (week: number): string =>
    dayIn(new Date(FIRST_SERVICE_MS + week * WEEK_MS), 'UTC');
  const request = {
    ...termsOfIntent(plan.terms),
    plan_id: plan.id,
    method: plan.byCard ? ({ kind: 'saved_card' } as const) : wallet,
    frequency: 'weekly' as const,
    start_day: sunday(1),
    end_day: sunday(services - 1),
    // Early enough to be due at the service, wherever its church is.
    time: '08:00',
  };
  await sendRequest(stage, 'set up a plan', () => createPlan(ctx, request, caller));
  member.plan = plan;
}

async function stopPlan(stage: Stage, { caller, plan }: Member): Promise<void> {
  if (!plan) return;
  stage.count('plan cancelled');
  await sendRequest(stage, 'cancel a plan', () =>
    changeOwnPlan(stage.ctx, plan.id, caller, cancel),
  );
  plan.stoppedAtMs = stage.timeline.nowMs();
  // A wallet's gift can still be paid from its link until the sweeper has seen to it.
  for (const gift of plan.gifts) {
    gift.mustBeCharged = false;
    if (plan.byCard) gift.cancelledAtMs ??= plan.stoppedAtMs;
  }
}

/** A cancellation is in no record of the gateway's, so a restore loses it. Its member is told, and cancels again. */
export function stopPlanAgain(stage: Stage, member: Member): void {
  if (member.plan?.stoppedAtMs === undefined) return;
  stage.afterRestore.push(() => stopPlan(stage, member));
}

/** A wallet cannot be charged unasked, so its member is told, and follows the link. */
async function payWhenTold(
  stage: Stage,
  { caller, wallet, plan }: Member,
  intent: Intent,
): Promise<void> {
  const { ctx, dice, timeline } = stage;
  do await timeline.sleep(dice.between(5, 10) * MINUTE_MS);
  while ((stage.recoveredAtMs ?? 0) > timeline.nowMs() - 5 * MINUTE_MS);
  const day = dayIn(timeline.now(), 'UTC');
  const state = await sendRequest(stage, 'open a reminder', async () => {
    const giftId = (await findPeriod(ctx.db, plan?.id ?? '', day))?.giftId;
    return giftId ? describeGift(ctx, giftId) : undefined;
  });
  if (!state) {
    if (plan?.stoppedAtMs === undefined)
      stage.problems.push(`None lost: plan ${plan?.id} made no gift on ${day}`);
    return;
  }
  intent.reference = state.reference;
  await followScreen(
    stage,
    { intent, caller, methods: [wallet] },
    state,
    byLink(stage, state.reference, caller),
  );
}

/** Notes the gift that a member's recurring offering owes today, before the sweepers come to it. */
export function expectPlanGift(stage: Stage, intents: Intents, member: Member): void {
  const { dice, timeline } = stage;
  const { plan } = member;
  if (!plan || plan.stoppedAtMs !== undefined) return;
  const charges = stage.sandbox.world.transactions.filter(
    (each) => each.requestedAmount === plan.terms.totalMinor,
  );
  const mayHavePaused = charges.filter(({ status }) => status === 'failed').length >= MOST_DECLINES;

  stage.count('recurring gift');
  const intent = intents.addRepeat(plan.terms, timeline.nowMs());
  intent.mustBeCharged = plan.byCard && !mayHavePaused;
  plan.gifts.push(intent);
  if (!plan.byCard) timeline.after(0, () => payWhenTold(stage, member, intent));
  if (dice.chance(0.12))
    timeline.after(dice.between(0, 8 * SECOND_MS), () => stopPlan(stage, member));
}
