import { eq } from 'drizzle-orm';
import { saveCount } from '#common/books/api/counts.ts';
import { signedText, totalsOf, type CountSheet } from '#common/books/counts/sheet.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { placeOf } from '#server/churches/core/find-church.ts';
import { assertPlausibleDay } from '#server/churches/core/local-day.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { staffOf } from '#server/identity/core/church-staff.ts';
import { notify } from '#server/identity/core/notify.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { lockBooks } from '../core/closings.ts';
import { counts, type Count } from '../core/tables/counts.ts';
import { refuseHugeAmounts, refuseUnfinished } from './check-sheet.ts';
import { addSecondSignature } from './confirm-count.ts';
import {
  auditCount,
  COUNT_GRANT,
  findCount,
  getOwnChurch,
  isPosted,
  lockOwnCount,
  noticeOfCount,
  sheetOfCount,
  updateCount,
} from './count-store.ts';
import { openSealedPin } from './pins.ts';
import { resolveLineMembers } from './resolve-givers.ts';
import { claimWalletIds, releaseWalletIds } from './wallet-ids.ts';

type SaveRequest = ParsedInput<typeof saveCount>['body'];

interface Stored {
  count: Count;
  /** This request gave it its first signature. */
  signedNow: boolean;
  /** The server had this request already, or a later one from the same device. */
  repeated: boolean;
}

async function writeSheet(
  tx: LocalContext,
  church: Church,
  id: string,
  sheet: CountSheet,
  edit: Pick<Count, 'editId' | 'editRevision'>,
): Promise<Count> {
  assertPlausibleDay(tx, church, sheet.day);
  refuseHugeAmounts(church, sheet);
  const { day, service, cash, lines } = sheet;
  const written = {
    ...(await placeOf(tx.db, church.id)),
    ...edit,
    status: 'draft' as const,
    day,
    service,
    cash,
    lines,
    currency: church.currency,
    differenceReason: sheet.difference_reason,
    replacesId: sheet.replaces_id ?? null,
    totals: totalsOf(sheet),
    version: versionOf(sheet),
    entryIds: null,
    firstBy: null,
    firstAt: null,
    pinRefused: null,
  };
  const [count] = await tx.db
    .insert(counts)
    .values({ ...written, id, createdAt: tx.clock.now() })
    .onConflictDoUpdate({
      target: counts.id,
      set: written,
      setWhere: eq(counts.churchId, church.id),
    })
    .returning();
  if (!count) throw new ApiError('count_not_found');
  await releaseWalletIds(tx.db, id);
  await publishToChurches(tx, [church.id]);
  return count;
}

async function addFirstSignature(
  tx: LocalContext,
  church: Church,
  draft: Count,
  caller: SignedInCaller,
): Promise<Count> {
  await refuseUnfinished(tx.db, church, sheetOfCount(draft));
  await claimWalletIds(tx.db, draft);
  const count = await updateCount(tx, draft.id, {
    status: 'submitted',
    entryIds: await resolveLineMembers(tx.db, draft),
    firstBy: caller.principal.user._id,
    firstAt: tx.clock.now(),
    everSigned: true,
  });
  await auditCount(tx, caller, 'signed', count);
  return count;
}

async function store(
  tx: LocalContext,
  church: Church,
  id: string,
  request: SaveRequest,
  caller: SignedInCaller,
): Promise<Stored> {
  const { day, service, cash, lines, difference_reason, replaces_id, signed, version, edit } =
    request;
  const sheet = { day, service, cash, lines, difference_reason, replaces_id };
  await lockBooks(tx.db, church.id);
  const before = await findCount(tx.db, id);
  if (before && before.churchId !== church.id) throw new ApiError('count_not_found');
  if (before?.status === 'withdrawn') throw new ApiError('count_locked');

  const sameSheet = before?.version === versionOf(sheet);
  const sameRun = edit !== undefined && before?.editId === edit._id;
  if (sameRun && edit.revision === before.editRevision && !sameSheet)
    throw new ApiError('stale_edit');
  if (
    before &&
    ((sameRun && edit.revision <= before.editRevision) || (sameSheet && isPosted(before)))
  )
    return { count: before, signedNow: false, repeated: true };
  if (before && isPosted(before)) throw new ApiError('count_locked');
  if (before && !sameSheet && !sameRun && version !== before.version)
    throw new ApiError('stale_edit');

  const run = { editId: edit?._id ?? null, editRevision: edit?.revision ?? 0 };
  const count = sameSheet
    ? await updateCount(tx, id, run)
    : await writeSheet(tx, church, id, sheet, run);
  // A draft is stored again and again as it is typed, which is no news.
  if (!before) await auditCount(tx, caller, 'created', count);
  else if (before.status !== count.status) await auditCount(tx, caller, 'changed', count, before);
  const signedNow = signed && count.status === 'draft';
  return {
    count: signedNow ? await addFirstSignature(tx, church, count, caller) : count,
    signedNow,
    repeated: false,
  };
}

/** The count is safe by now. A second signature that does not hold only leaves it waiting, with the cause. */
async function trySealedPin(
  ctx: LocalContext,
  count: Count,
  { user_id, sealed_pin, payout_reason }: NonNullable<SaveRequest['second']>,
  caller: SignedInCaller,
): Promise<Count> {
  try {
    const pin = openSealedPin(ctx.config, sealed_pin, signedText(count.id, sheetOfCount(count)));
    if (pin === null) throw new ApiError('wrong_pin');
    return await addSecondSignature(
      ctx,
      count.id,
      { version: count.version, second: { user_id, pin }, payout_reason },
      caller,
    );
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return inTransaction(ctx, async (tx) => {
      const now = await lockOwnCount(tx.db, caller.principal, COUNT_GRANT, count.id);
      const unchanged = now.status === 'submitted' && now.version === count.version;
      return unchanged ? updateCount(tx, count.id, { pinRefused: error.body.code }) : now;
    });
  }
}

async function notifySecondCounters(tx: LocalContext, church: Church, count: Count): Promise<void> {
  const notice = noticeOfCount(count, church);
  for (const { id } of await staffOf(tx.db, church.id, 'count')) {
    // The first counter believes it done if a PIN went with it.
    if (id !== count.firstBy || count.pinRefused !== null)
      await notify(tx, id, 'count_waiting', notice);
  }
}

export async function storeCount(
  ctx: LocalContext,
  id: string,
  request: SaveRequest,
  caller: SignedInCaller,
): Promise<Count> {
  const church = await getOwnChurch(ctx.db, caller.principal, COUNT_GRANT, request.church_id);
  const {
    count: stored,
    signedNow,
    repeated,
  } = await inTransaction(ctx, (tx) => store(tx, church, id, request, caller));
  // A repeat does not use up another of the few tries that a PIN has.
  const untried = stored.status === 'submitted' && !(repeated && stored.pinRefused !== null);
  const count =
    request.second && untried ? await trySealedPin(ctx, stored, request.second, caller) : stored;
  if (signedNow && count.status === 'submitted')
    await inTransaction(ctx, (tx) => notifySecondCounters(tx, church, count));
  return count;
}
