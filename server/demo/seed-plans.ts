import { and, eq, lt, ne } from 'drizzle-orm';
import { initializeGift, type GiftState } from '#common/giving/api/giving.ts';
import * as calls from '#common/giving/api/recurring.ts';
import type { Frequency } from '#common/giving/recurring/plans.ts';
import { dayIn } from '#common/platform/days.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import type { AppContext } from '#server/app.ts';
import { acceptedTypes } from '#server/churches/core/accepted-types.ts';
import { gifts } from '#server/giving/core/tables/gifts.ts';
import { planPeriods, plans } from '#server/giving/core/tables/recurring.ts';
import { resumeGift } from '#server/giving/give/follow-gift.ts';
import { startGift } from '#server/giving/give/start-gift.ts';
import { beginPlan } from '#server/giving/recurring/begin-plan.ts';
import { createPlan } from '#server/giving/recurring/create-plan.ts';
import { followPeriods } from '#server/giving/recurring/follow-periods.ts';
import { runPlans } from '#server/giving/recurring/run-plans.ts';
import { pauseAuthorizedPlan } from '#server/giving/transactions/church-plans.ts';
import { notifications } from '#server/identity/core/tables/notifications.ts';
import { chargeUnattended } from '#server/payments/sweepers/charge-unattended.ts';
import type { LocalContext } from '#server/platform/context.ts';
import type { Caller } from '#server/platform/principal.ts';
import { actAs } from './act-as.ts';

/** The demo's past, whose time and gateway the seeding decides. */
export interface Past {
  ctx: AppContext;
  caller: Caller;
  today: Date;
  goTo(instant: Date): void;
  /** Whether the next charge is declined. */
  setDeclining(declining: boolean): void;
}

interface SamplePlan {
  role: string;
  daysAgo: number;
  frequency: Frequency;
  /** In cedis, in the order of the church's offering types. */
  amounts: number[];
  byCard: boolean;
  /** Its card is declined from this many days ago. */
  declinedFrom?: number;
}

const SAMPLES: SamplePlan[] = [
  { role: 'member', daysAgo: 236, frequency: 'monthly', amounts: [200, 0, 50], byCard: true },
  { role: 'member', daysAgo: 38, frequency: 'fortnightly', amounts: [0, 20], byCard: false },
  {
    role: 'member2',
    daysAgo: 75,
    frequency: 'monthly',
    amounts: [120],
    byCard: true,
    declinedFrom: 20,
  },
];

function begin({ ctx }: Past, sample: SamplePlan): Promise<GiftState> {
  return actAs(ctx, sample.role, async (member) => {
    const { church, phone } = member.principal.user;
    const types = await acceptedTypes(ctx.db, church?._id, 'en');
    const request = initializeGift.body.parse({
      gift_id: ctx.ids.uuid(),
      church_id: church?._id,
      currency: 'GHS',
      lines: sample.amounts.flatMap((cedis, index) =>
        cedis > 0 ? { offering_type_id: types[index]?._id, amount_minor: cedis * 100 } : [],
      ),
      method: sample.byCard ? { kind: 'card' } : { kind: 'mobile_money', phone },
      save_method: true,
      giver_present: true,
      recurring: { frequency: sample.frequency },
    });
    return startGift(ctx, request, member, beginPlan);
  });
}

/** When the sweepers next have something to do for a plan. */
async function nextWake({ db }: LocalContext, planId: string): Promise<Date | undefined> {
  const [plan] = await db.select({ at: plans.wakeAt }).from(plans).where(eq(plans.id, planId));
  const periods = await db
    .select({ at: planPeriods.lookAt })
    .from(planPeriods)
    .where(eq(planPeriods.planId, planId));
  return [plan, ...periods]
    .flatMap((row) => row?.at ?? [])
    .sort((a, b) => a.getTime() - b.getTime())[0];
}

/** One that a counter set up, and then asked the office to pause. */
async function seedPausedPlan(past: Past): Promise<void> {
  const { ctx, today } = past;
  past.goTo(addMs(today, -3 * DAY_MS));
  const id = ctx.ids.uuid();
  await actAs(ctx, 'counter', async (giver) => {
    const { church, phone } = giver.principal.user;
    const [type] = await acceptedTypes(ctx.db, church?._id, 'en');
    const request = calls.createPlan.body.parse({
      plan_id: id,
      church_id: church?._id,
      currency: 'GHS',
      lines: [{ offering_type_id: type?._id, amount_minor: 3000 }],
      method: { kind: 'mobile_money', phone },
      frequency: 'weekly',
      start_day: dayIn(today, 'UTC'),
    });
    await createPlan(ctx, request, giver);
  });
  await actAs(ctx, 'grace', (staff) => pauseAuthorizedPlan(ctx, id, staff));
}

/** Lives through each recurring offering, from its first gift to today. */
export async function seedPlans(past: Past): Promise<void> {
  const { ctx, today } = past;
  for (const sample of SAMPLES) {
    past.setDeclining(false);
    past.goTo(addMs(today, -sample.daysAgo * DAY_MS));
    const planId = (await begin(past, sample)).gift?.recurring_id ?? '';
    for (let at = await nextWake(ctx, planId); at && at < today; at = await nextWake(ctx, planId)) {
      past.goTo(at);
      past.setDeclining(at > addMs(today, -(sample.declinedFrom ?? 0) * DAY_MS));
      await runPlans(ctx);
      await followPeriods(ctx);
      await chargeUnattended(ctx);
      const waiting = and(eq(gifts.planId, planId), eq(gifts.status, 'awaiting_giver'));
      for (const { reference } of await ctx.db.select().from(gifts).where(waiting)) {
        await resumeGift(ctx, reference, { address: past.caller.address });
      }
    }
  }
  await seedPausedPlan(past);
  const old = lt(notifications.createdAt, addMs(today, -14 * DAY_MS));
  await ctx.db
    .update(notifications)
    .set({ read: true })
    .where(and(old, ne(notifications.kind, 'welcome')));
}
