import { initializeGift } from '#common/giving/api/giving.ts';
import { monthAfter } from '#common/giving/tithe-months.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { acceptedTypes } from '#server/churches/core/accepted-types.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { startGift } from '#server/giving/give/start-gift.ts';
import { beginPlan } from '#server/giving/recurring/begin-plan.ts';
import { callerFor } from './act-as.ts';
import type { Past } from './seed-plans.ts';

/** Her husband, and an aunt under a number that nobody has, whose gift is left for staff to attach. */
const FAMILY = [
  { member_number: '108', name: 'Selorm', cedis: 200 },
  { member_number: '141', name: 'Auntie Dede', cedis: 40 },
];

/** Her tithes were for the months just before, until her recurring one began. Her latest gift is an offering. */
const GIVEN = [
  { daysAgo: 366, cedis: 510, months: 3 },
  { daysAgo: 305, cedis: 360, months: 2 },
  { daysAgo: 245, cedis: 380, months: 2, others: FAMILY },
  { daysAgo: 6, cedis: 50, months: 0 },
];

/** Gifts that the sample member made herself, so that her card has arrears and her home a gift to give again. */
export async function seedTithes(past: Past): Promise<void> {
  const { ctx, today } = past;
  const member = await callerFor(ctx, 'member');
  const church = await getChurch(ctx.db, 'GRACE');
  const [tithe, offering] = await acceptedTypes(ctx.db, church.id, 'en');
  past.setDeclining(false);
  for (const { daysAgo, cedis, months, others } of GIVEN) {
    const at = addMs(today, -daysAgo * DAY_MS);
    past.goTo(at);
    const request = initializeGift.body.parse({
      gift_id: ctx.ids.uuid(),
      church_id: church.id,
      currency: church.currency,
      lines: [
        { offering_type_id: (months > 0 ? tithe : offering)?._id, amount_minor: cedis * 100 },
      ],
      others: others?.map(({ cedis: theirs, ...who }) => ({
        ...who,
        lines: [{ offering_type_id: tithe?._id, amount_minor: theirs * 100 }],
      })),
      tithe_months: Array.from({ length: months }, (_, index) =>
        monthAfter(at.toISOString(), index - months),
      ),
      method: { kind: 'mobile_money', phone: member.principal.user.phone },
      giver_present: true,
    });
    await startGift(past.ctx, request, member, beginPlan);
  }
}
