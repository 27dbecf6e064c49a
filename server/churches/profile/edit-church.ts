import { eq } from 'drizzle-orm';
import { updateChurchProfile, type ChurchDetails } from '#common/churches/api/admin-churches.ts';
import { normalizeChurchCode } from '#common/churches/church-levels.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { dayIn } from '#common/platform/days.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type Context, type LocalContext } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import { callGateway } from '#server/platform/limits/call-gateway.ts';
import { assertVersion } from '#server/platform/lists/versions.ts';
import { publishChange, publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import type { CleanFile } from '#server/platform/uploads/clean-upload.ts';
import { subaccountFields } from '../applications/open-subaccount.ts';
import { searchTextOf } from '../core/add-church.ts';
import { isChurchCode } from '../core/church-codes.ts';
import { changeContacts, changeLogo } from '../core/church-contacts.ts';
import {
  changedFields,
  describeChange,
  editableOf,
  readTimeZone,
  refuseUnknownRegion,
  type Editable,
} from '../core/church-fields.ts';
import { auditChurch, unclaimedWithBooks } from '../core/church-store.ts';
import { getPayableChurch, lockChurch } from '../core/find-church.ts';
import { findChurchWithSameName, TREE_LOCK } from '../core/move-church.ts';
import { assertNotInRun } from '../core/setup-store.ts';
import { churches, type Church } from '../core/tables/churches.ts';

type Placed = Editable & Pick<Church, 'level'>;

async function readCode(db: Db, typed: string, before: string): Promise<string> {
  const code = normalizeChurchCode(typed);
  if (code === before) return code;
  if (!isChurchCode(code)) throw new ApiError('invalid_code', { field: 'code' });
  if ((await db.$count(churches, eq(churches.code, code))) > 0)
    throw new ApiError('code_taken', { field: 'code' });
  return code;
}

/** A church's details, with those that were sent checked and put in. Call with the tree locked. */
export async function withDetails(
  { db, clock }: LocalContext,
  before: Placed & { id?: string },
  sent: ChurchDetails,
): Promise<Editable> {
  const chosen = (typed: string | null | undefined, held: string | null): string | null =>
    typed === undefined ? held : typed || null;
  const after = {
    ...changeContacts(before, sent),
    parentId: before.parentId,
    name: sent.name ?? before.name,
    code: await readCode(db, sent.code ?? before.code, before.code),
    foundedOn: chosen(sent.founded_on, before.foundedOn),
    regionId: before.level === 'area' ? chosen(sent.region_id, before.regionId) : null,
    timeZone: sent.time_zone ? readTimeZone(sent.time_zone) : before.timeZone,
    currency: sent.currency ?? before.currency,
  };
  await refuseUnknownRegion(db, after.regionId);
  if (sent.founded_on && sent.founded_on > dayIn(clock.now(), after.timeZone))
    throw new ApiError('future_date', { field: 'founded_on' });
  const namesake = await findChurchWithSameName(db, { ...after, level: before.level });
  if (namesake && namesake.id !== before.id) throw new ApiError('church_exists', { field: 'name' });
  return after;
}

/** Stores, audits and announces an edit, unless it changes nothing. */
export async function saveChurch(
  tx: LocalContext,
  caller: SignedInCaller,
  verb: 'changed' | 'profile_changed',
  before: Church,
  after: Editable & Pick<Church, 'logoId'>,
): Promise<void> {
  const { logoId } = after;
  const alsoChanged = logoId === before.logoId ? [] : ['logo'];
  if (changedFields(before, after).length + alsoChanged.length === 0) return;
  await tx.db
    .update(churches)
    .set({ ...editableOf(after), logoId, searchText: searchTextOf(after) })
    .where(eq(churches.id, before.id));
  await auditChurch(tx, caller, before.id, verb, describeChange(before, after, alsoChanged));
  await publishToChurches(tx, [before.id]);
  await publishChange(tx, 'church', 'admins');
}

/** An admin's edit, which may also change what the church's own users cannot. */
export function editChurch(
  ctx: LocalContext,
  id: string,
  sent: ParsedInput<typeof updateChurchProfile>['body'],
  caller: SignedInCaller,
  logo?: CleanFile,
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, TREE_LOCK);
    const before = await lockChurch(tx.db, id);
    assertVersion(sent.version, editableOf(before));
    const after = await withDetails(tx, before, sent);
    const changed = changedFields(before, after);
    const fixed = changed.find((field) => field === 'code' || field === 'currency');
    if (fixed && before.status === 'approved') throw new ApiError('church_live', { field: fixed });
    if (fixed) await assertNotInRun(tx.db, id);
    if (changed.includes('currency') && (await unclaimedWithBooks(tx.db)).has(id))
      throw new ApiError('church_live', { field: 'currency' });
    const logoId = await changeLogo(tx, before.logoId, logo, sent.remove_logo);
    await saveChurch(tx, caller, 'changed', before, { ...after, logoId });
  });
}

export async function recheckSubaccount(
  ctx: Context,
  id: string,
  caller: SignedInCaller,
): Promise<void> {
  const { name, subaccountCode, subaccountVerified } = await getPayableChurch(ctx.db, id, 'id');
  const answer = await callGateway(ctx, 'subaccounts', 'urgent', (gateway) =>
    gateway.getSubaccount(subaccountCode),
  );
  if (answer.kind !== 'ok')
    throw new ApiError(answer.kind === 'not_found' ? 'not_found' : 'gateway_unavailable');
  await inTransaction(ctx, async (tx) => {
    await tx.db.update(churches).set(subaccountFields(answer.value)).where(eq(churches.id, id));
    await auditChurch(tx, caller, id, 'checked', {
      before: { name, subaccount_verified: subaccountVerified },
      after: { name, subaccount_verified: answer.value.verified },
    });
    await publishChange(tx, 'church', 'admins');
  });
}
