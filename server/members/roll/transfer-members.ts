import { and, desc, eq, inArray, ne, or } from 'drizzle-orm';
import { transferRollMember } from '#common/members/api/roll.ts';
import { TAKE_BACK_DAYS } from '#common/members/roll.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { addMs, DAY_MS } from '#common/platform/durations.ts';
import { getChurch, ancestryOf } from '#server/churches/core/find-church.ts';
import type { Church } from '#server/churches/core/tables/churches.ts';
import { staffOf } from '#server/identity/core/church-staff.ts';
import { notify } from '#server/identity/core/notify.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import { publishToChurches } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { leaveGroups, rejoinGroups } from '../core/church-groups.ts';
import { changeEntry, inLineage, lockRoll, newEntry, saveEntries } from '../core/roll-store.ts';
import { rollEntries, type RollEntry } from '../core/tables/people.ts';
import { auditMember, getEntry, getOpenEntry, getAuthorizedEntry } from './entry-access.ts';
import { inHousehold } from './households.ts';

const NOT_TRANSFERRED = { transferredToId: null, transferredAt: null, beforeTransfer: null };

/** The same member's entry at another church. */
async function findEntryAt(
  db: Db,
  entry: RollEntry,
  churchId: string,
): Promise<RollEntry | undefined> {
  const samePerson = eq(rollEntries.personId, entry.personId);
  const [found] = await db
    .select()
    .from(rollEntries)
    .where(and(eq(rollEntries.churchId, churchId), or(samePerson, inLineage(entry))))
    .orderBy(desc(samePerson), rollEntries.createdAt)
    .limit(1);
  return found;
}

/** Ends one entry, and opens the person's entry at the other church: their old one, if they had one. */
async function moveEntry(
  tx: LocalContext,
  entry: RollEntry,
  to: Church,
  caller: SignedInCaller,
): Promise<void> {
  const { db } = tx;
  const { personId, churchId, lineageId } = entry;
  const earlier = await findEntryAt(db, entry, to.id);
  const groupIds = await leaveGroups(db, churchId, personId);
  await saveEntries(db, [
    changeEntry(entry, {
      beforeTransfer: { status: entry.status, groupIds },
      status: 'transferred',
      transferredToId: to.id,
      transferredAt: tx.clock.now(),
    }),
  ]);
  // Numbers and households are each church's own. The same household name there may be other people.
  const { name, phone, otherPhone, email, sex, bornOn } = entry;
  const details = { name, phone, otherPhone, email, sex, bornOn };
  // A link goes along only to a new entry: one that is there holds gifts which this church cannot give sight of.
  // Nor do its details change, since a phone, an email and a birth date are enough to link an account.
  if (!earlier)
    await db.insert(rollEntries).values(newEntry(tx, to.id, personId, { ...details, lineageId }));
  else if (earlier.status === 'transferred')
    await saveEntries(db, [changeEntry(earlier, { ...NOT_TRANSFERRED, status: 'active' })]);

  const [account] = await db
    .select()
    .from(accounts)
    .where(and(eq(accounts.personId, personId), eq(accounts.status, 'active')));
  if (account)
    await notify(tx, account.id, 'roll_moved', {
      values: { church: to.name },
      link: '/auth/account',
    });
  await auditMember(tx, caller, entry, {
    action: 'roll_entry.transferred',
    before: { church_id: churchId },
    after: { church_id: to.id },
  });
}

/** Two rolls are always locked in one order, so that transfers in both directions cannot deadlock. */
function changeBothRolls(
  ctx: LocalContext,
  churchIds: string[],
  work: (tx: LocalContext) => Promise<void>,
): Promise<void> {
  return inTransaction(ctx, async (tx) => {
    for (const churchId of churchIds.toSorted()) await lockRoll(tx.db, churchId);
    await work(tx);
    await publishToChurches(tx, churchIds);
  });
}

export async function transferMember(
  ctx: LocalContext,
  id: string,
  { to_church_id, with_household }: ParsedInput<typeof transferRollMember>['body'],
  caller: SignedInCaller,
): Promise<void> {
  const { church } = (await getAuthorizedEntry(ctx.db, caller.principal, ['Roll:CanUpdate'], id))
    .churchScope;
  const to = await getChurch(ctx.db, to_church_id, 'to_church_id');
  const topOf = async (each: Church): Promise<string> =>
    onlyRow(await ancestryOf(ctx.db, each.id)).id;
  if (to.id === church.id || to.level !== 'assembly' || (await topOf(to)) !== (await topOf(church)))
    throw new ApiError('not_a_destination', { field: 'to_church_id' });

  await changeBothRolls(ctx, [church.id, to.id], async (tx) => {
    const entry = await getOpenEntry(tx.db, church.id, id);
    if (entry.status === 'deceased') throw new ApiError('member_deceased');
    const others =
      with_household && entry.householdId !== null
        ? await tx.db
            .select()
            .from(rollEntries)
            .where(
              and(
                inHousehold(entry),
                ne(rollEntries.id, id),
                inArray(rollEntries.status, ['active', 'inactive']),
              ),
            )
        : [];
    for (const each of [entry, ...others]) await moveEntry(tx, each, to, caller);
    for (const { id: accountId } of await staffOf(tx.db, to.id, 'manage_roll'))
      await notify(tx, accountId, 'roll_arrived', {
        values: { church: church.name },
        link: '/church/roll?sort=-date',
      });
  });
}

/** The member's entry at the other church, if their transfer is recent and they have not moved on. */
export async function findUndoableTransfer(
  { db, clock }: LocalContext,
  entry: RollEntry,
): Promise<RollEntry | undefined> {
  const { transferredToId, transferredAt } = entry;
  if (transferredToId === null || transferredAt === null) return undefined;
  if (addMs(transferredAt, TAKE_BACK_DAYS * DAY_MS) < clock.now()) return undefined;
  const there = await findEntryAt(db, entry, transferredToId);
  return there?.transferredToId === null ? there : undefined;
}

export async function undoTransfer(
  ctx: LocalContext,
  id: string,
  caller: SignedInCaller,
): Promise<void> {
  const { entry, churchScope } = await getAuthorizedEntry(
    ctx.db,
    caller.principal,
    ['Roll:CanUpdate'],
    id,
  );
  const { churchId, transferredToId } = entry;
  await changeBothRolls(ctx, [churchId, transferredToId ?? churchId], async (tx) => {
    const here = await getEntry(tx.db, id);
    const there = await findUndoableTransfer(tx, here);
    if (there?.churchId !== transferredToId) throw new ApiError('cannot_take_back');
    await moveEntry(tx, there, churchScope.church, caller);
    const { status = 'active', groupIds = [] } = here.beforeTransfer ?? {};
    // What the other church has written down since is not this one's to take.
    await saveEntries(tx.db, [changeEntry(here, { ...NOT_TRANSFERRED, status })]);
    await rejoinGroups(tx, here.personId, groupIds);
    await tx.db
      .update(rollEntries)
      .set({ transferredAt: null })
      .where(eq(rollEntries.id, there.id));
  });
}
