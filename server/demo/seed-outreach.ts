import { asc, eq } from 'drizzle-orm';
import { addMs, MINUTE_MS } from '#common/platform/durations.ts';
import type { AppContext } from '#server/app.ts';
import { getChurch } from '#server/churches/core/find-church.ts';
import { addItem, setPublished } from '#server/console/content/write-content.ts';
import { rollEntries } from '#server/members/core/tables/people.ts';
import { addGroup, addMembers } from '#server/members/groups/manage-groups.ts';
import { checkDeliveries } from '#server/messaging/broadcasts/check-deliveries.ts';
import { sendBroadcasts } from '#server/messaging/broadcasts/send-broadcasts.ts';
import { startBroadcast } from '#server/messaging/broadcasts/start-broadcast.ts';
import { idsOf } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import type { SmsSender } from '#server/providers/senders.ts';
import { callerFor } from './act-as.ts';
import { DEMO_CONTENT } from './demo-content.ts';

const CHOIR_SIZE = 4;

/** Stands in for the provider of a day ago, so that seeding sends nothing. */
function pastSms({ ids }: AppContext): SmsSender {
  return {
    send: () => Promise.resolve({ kind: 'sent', providerId: ids.uuid() }),
    reports: (asked) => Promise.resolve(new Map(asked.map((id) => [id, 'delivered']))),
    balance: () => Promise.resolve(Infinity),
  };
}

async function seedChoir(ctx: AppContext, admin: SignedInCaller): Promise<void> {
  const { id: church_id } = await getChurch(ctx.db, 'GRACE');
  const choir = await addGroup(
    ctx,
    { name: 'Choir', description: 'Sings at the first service', church_id },
    admin,
  );
  const singers = await ctx.db
    .select({ id: rollEntries.personId })
    .from(rollEntries)
    .where(eq(rollEntries.churchId, church_id))
    .orderBy(asc(rollEntries.memberNumber))
    .limit(CHOIR_SIZE);
  await addMembers(ctx, choir._id, idsOf(singers), admin);

  const texting: AppContext = {
    ...ctx,
    config: { ...ctx.config, channels: { sms: true, mail: false } },
    providers: { ...ctx.providers, sms: pastSms(ctx) },
  };
  await startBroadcast(
    texting,
    {
      broadcast_id: ctx.ids.uuid(),
      audience: 'group',
      group_id: choir._id,
      staff_only: false,
      message: 'Choir practice moves to Friday at 6 pm this week.',
    },
    admin,
  );
  // One at a time: inside the seeding's one transaction, locks keep nothing apart.
  await sendBroadcasts(texting, 1);
  await checkDeliveries({ ...texting, clock: { now: () => addMs(ctx.clock.now(), MINUTE_MS) } });
}

export async function seedOutreach(ctx: AppContext): Promise<void> {
  const caller = await callerFor(ctx, 'admin');
  await seedChoir(ctx, caller);
  for (const { kind, texts, draft } of DEMO_CONTENT) {
    const target = { kind, id: ctx.ids.uuid(), caller };
    await addItem(ctx, target, texts);
    if (!draft) await setPublished(ctx, target, true);
  }
}
