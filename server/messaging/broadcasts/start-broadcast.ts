import { eq } from 'drizzle-orm';
import type {
  Audience,
  Broadcast,
  previewBroadcast,
  sendBroadcast,
  SmsPreview,
} from '#common/messaging/api/broadcasts.ts';
import { RECIPIENT_STATUSES } from '#common/messaging/outreach.ts';
import { MAX_BULK_PAGES, measureSms, optOutFooter } from '#common/messaging/sms.ts';
import type { CallOutput, ParsedInput } from '#common/platform/api/call.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import {
  inTransaction,
  type Config,
  type Context,
  type LocalContext,
} from '#server/platform/context.ts';
import { lockKey } from '#server/platform/db/database.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { broadcasts, type BroadcastRow } from '../core/tables/broadcasts.ts';
import { countAudience, findAudience, insertRecipients, type FoundAudience } from './audience.ts';
import { lockBroadcast, moveRecipients, updateBroadcast } from './broadcast-store.ts';
import { getBroadcast } from './list-broadcasts.ts';
import { spareCredit } from './send-broadcasts.ts';

const NO_RECIPIENTS = Object.fromEntries(
  RECIPIENT_STATUSES.map((status) => [status, 0]),
) as Broadcast['counts'];

function refuseWithoutSms({ channels }: Config): void {
  if (!channels.sms) throw new ApiError('sms_not_set_up');
}

export async function previewSms(ctx: Context, found: FoundAudience): Promise<SmsPreview> {
  return {
    ...(await countAudience(ctx.db, found)),
    footer: optOutFooter(ctx.config.publicUrl),
    credit: await spareCredit(ctx),
  };
}

export async function previewAudience(
  ctx: Context,
  { message = '', ...chosen }: ParsedInput<typeof previewBroadcast>['query'],
): Promise<CallOutput<typeof previewBroadcast>> {
  refuseWithoutSms(ctx.config);
  const preview = await previewSms(ctx, await findAudience(ctx.db, chosen));
  const { encoding, pages } = measureSms(message + preview.footer);
  return { ...preview, encoding, pages };
}

function isSame(known: BroadcastRow, message: string, audience: Audience, sentBy: string): boolean {
  return (
    known.message === message &&
    known.sentBy === sentBy &&
    versionOf(known.audience) === versionOf(audience)
  );
}

/** Writes the message and its recipients. The sweeper does the sending. */
export async function queueBroadcast(
  tx: LocalContext,
  { id, message, audience }: Pick<BroadcastRow, 'id' | 'message' | 'audience'>,
  found: FoundAudience,
  caller: SignedInCaller,
): Promise<void> {
  refuseWithoutSms(tx.config);
  const { encoding, pages } = measureSms(message + optOutFooter(tx.config.publicUrl));
  if (pages > MAX_BULK_PAGES) throw new ApiError('sms_too_long', { field: 'message' });
  const now = tx.clock.now();
  await tx.db.insert(broadcasts).values({
    id,
    message,
    encoding,
    pages,
    audience,
    audienceName: found.name,
    status: 'sending',
    counts: NO_RECIPIENTS,
    recipients: 0,
    withoutNumber: 0,
    nextTryAt: now,
    sentBy: caller.principal.personId,
    createdAt: now,
  });
  const { recipients, opted_out, without_number } = await insertRecipients(tx.db, id, found);
  if (recipients === 0) throw new ApiError('no_recipients');
  await updateBroadcast(tx.db, id, {
    recipients,
    withoutNumber: without_number,
    counts: { ...NO_RECIPIENTS, queued: recipients, opted_out },
  });
  await auditStaff(tx, caller, {
    action: 'broadcast.sent',
    subjectId: id,
    churchId: found.churchId,
    after: { name: found.name, audience: audience.audience, recipients, opted_out, pages },
  });
}

export function startBroadcast(
  ctx: LocalContext,
  { broadcast_id: id, message, ...audience }: ParsedInput<typeof sendBroadcast>['body'],
  caller: SignedInCaller,
): Promise<Broadcast> {
  const sentBy = caller.principal.personId;
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, `broadcast:${id}`);
    const [known] = await tx.db.select().from(broadcasts).where(eq(broadcasts.id, id));
    if (known) {
      if (!isSame(known, message, audience, sentBy)) throw new ApiError('broadcast_conflict');
      return getBroadcast(tx.db, id);
    }
    await queueBroadcast(
      tx,
      { id, message, audience },
      await findAudience(tx.db, audience),
      caller,
    );
    await publishChange(tx, 'church', 'admins');
    return getBroadcast(tx.db, id);
  });
}

export function stopBroadcast(
  ctx: LocalContext,
  id: string,
  caller: SignedInCaller,
): Promise<Broadcast> {
  return inTransaction(ctx, async (tx) => {
    const { status, counts, audienceName: name } = await lockBroadcast(tx.db, id);
    if (status === 'cancelled') return getBroadcast(tx.db, id);
    if (counts.queued === 0) throw new ApiError('broadcast_finished');
    await moveRecipients(tx.db, id, { from: 'queued' }, { status: 'cancelled' });
    await updateBroadcast(tx.db, id, { status: 'cancelled', heldBy: null });
    await auditStaff(tx, caller, {
      action: 'broadcast.cancelled',
      subjectId: id,
      before: { name, status },
      after: { name, status: 'cancelled', not_sent: counts.queued },
    });
    await publishChange(tx, 'church', 'admins');
    return getBroadcast(tx.db, id);
  });
}
