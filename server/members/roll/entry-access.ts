import { eq } from 'drizzle-orm';
import type { Grant } from '#common/identity/access/permissions.ts';
import { requireChurchScope, type ChurchScope } from '#server/churches/core/church-scope.ts';
import { ApiError, refuseAs } from '#server/platform/api-error.ts';
import { auditStaff, type AuditEntry } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import type { Db } from '#server/platform/db/database.ts';
import { serializeByKey } from '#server/platform/db/serialize-by-key.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import type { Principal, SignedInCaller } from '#server/platform/principal.ts';
import { lockRoll } from '../core/roll-store.ts';
import { rollEntries, type RollEntry } from '../core/tables/people.ts';

/** The church, if the caller holds every one of the grants there. */
export async function requireAllGrants(
  db: Db,
  principal: Principal,
  [grant, ...more]: [Grant, ...Grant[]],
  churchId: string | undefined,
): Promise<ChurchScope> {
  let churchScope = await requireChurchScope(db, principal, grant, churchId);
  for (const each of more) {
    const further = await requireChurchScope(db, principal, each, churchScope.church.id);
    churchScope = { ...churchScope, through: further.through ?? churchScope.through };
  }
  return churchScope;
}

export async function getEntry(db: Db, id: string, field = 'id'): Promise<RollEntry> {
  const [entry] = await db.select().from(rollEntries).where(eq(rollEntries.id, id));
  if (!entry) throw new ApiError('member_not_found', { field });
  return entry;
}

/** Another church's member is refused as not found, to hide that they exist. */
export async function getAuthorizedEntry(
  db: Db,
  principal: Principal,
  grants: [Grant, ...Grant[]],
  id: string,
): Promise<{ entry: RollEntry; churchScope: ChurchScope }> {
  const entry = await getEntry(db, id);
  const churchScope = await requireAllGrants(db, principal, grants, entry.churchId).catch(
    refuseAs('member_not_found', { field: 'id' }),
  );
  return { entry, churchScope };
}

/** Runs a change to a church's roll, alone, and tells its staff's open screens. */
export function changeRoll<Result>(
  ctx: LocalContext,
  churchId: string,
  work: (tx: LocalContext) => Promise<Result>,
): Promise<Result> {
  return serializeByKey(`roll:${churchId}`, () =>
    inTransaction(ctx, async (tx) => {
      await lockRoll(tx.db, churchId);
      const result = await work(tx);
      await publishToChurches(tx, [churchId]);
      return result;
    }),
  );
}

/** An entry of this church that is still its to change. */
export async function getOpenEntry(
  db: Db,
  churchId: string,
  id: string,
  field = 'id',
): Promise<RollEntry> {
  const entry = await getEntry(db, id, field);
  if (entry.churchId !== churchId) throw new ApiError('member_not_found', { field });
  if (entry.transferredToId !== null) throw new ApiError('member_transferred', { field });
  return entry;
}

/** Runs a change to one member, who is read once the roll is locked. */
export async function changeMember<Result>(
  ctx: LocalContext,
  id: string,
  caller: SignedInCaller,
  work: (tx: LocalContext, entry: RollEntry) => Promise<Result>,
): Promise<Result> {
  const { churchId } = (await getAuthorizedEntry(ctx.db, caller.principal, ['Roll:CanUpdate'], id))
    .entry;
  return changeRoll(ctx, churchId, async (tx) => work(tx, await getOpenEntry(tx.db, churchId, id)));
}

/** The trail cannot be erased, so it names a member by id, and says which fields changed but not to what. */
export function auditMember(
  tx: LocalContext,
  caller: SignedInCaller,
  { personId, churchId }: RollEntry,
  entry: Pick<AuditEntry, 'action' | 'before' | 'after'>,
): Promise<void> {
  return auditStaff(tx, caller, { ...entry, subjectId: personId, churchId });
}
