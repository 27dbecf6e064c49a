import { eq } from 'drizzle-orm';
import { dialString } from '#common/giving/ussd.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { answerCallback } from '#server/giving/ussd/answer-callback.ts';
import { SWEEP_AFTER_MS, sweepDialledCharges } from '#server/giving/ussd/dialled-charges.ts';
import { KEYS } from '#server/giving/ussd/keys.ts';
import type { Past } from './seed-plans.ts';

/** Church, type, cedis and perhaps a member's number, as they were dialled. */
const DIALLED = [
  { daysAgo: 20, church: 'GRACE', choices: [1, 60, 104] },
  { daysAgo: 13, church: 'BETHEL', choices: [2, 5] },
  { daysAgo: 6, church: 'GRACE', choices: [2, 40] },
  { daysAgo: 2, church: 'GRACE', choices: [4, 35, 105] },
  // These dial from numbers that are on GRACE's roll.
  { daysAgo: 19, church: 'GRACE', choices: [1, 45], from: '233240002531' },
  { daysAgo: 12, church: 'GRACE', choices: [1, 90], from: '233240002530' },
  { daysAgo: 5, church: 'GRACE', choices: [1, 95], from: '233240002530' },
  { daysAgo: 4, church: 'GRACE', choices: [2, 25], from: '233240002522' },
  { daysAgo: 3, church: 'GRACE', choices: [2, 15], from: '233240002533' },
];

/** A few gifts from phones with no data, and the wallet that Grace shows where nothing can be dialled. */
export async function seedUssd(past: Past): Promise<void> {
  const { ctx, today } = past;
  const wallet = { number: '0240001400', holder: 'GRACE ASSEMBLY' };
  await ctx.db.update(churches).set({ wallet }).where(eq(churches.code, 'GRACE'));

  const { ussd } = ctx.config;
  if (!ussd) return;
  past.setDeclining(false);
  for (const [index, { daysAgo, church, choices, from }] of DIALLED.entries()) {
    past.goTo(addMs(today, -daysAgo * DAY_MS));
    const session = {
      sessionID: `demo-${index}`,
      userID: 'demo',
      msisdn: from ?? `23324000150${index}`,
    };
    const dialled = dialString(ussd.code, (await getChurch(ctx.db, church)).number, ...choices);
    await answerCallback(ctx, { ...session, newSession: true, userData: dialled });
    await answerCallback(ctx, { ...session, newSession: false, userData: KEYS.confirm[0] });
    past.goTo(addMs(ctx.clock.now(), SWEEP_AFTER_MS));
    await sweepDialledCharges(ctx);
  }
}
