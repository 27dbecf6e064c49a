import { and, eq, isNotNull, isNull, not, or, sql } from 'drizzle-orm';
import { linkAccount } from '#common/members/api/roll-ties.ts';
import type { ParsedInput } from '#common/platform/api/call.ts';
import { requireChurchScope } from '#server/churches/core/church-scope.ts';
import { changeGifts } from '#server/giving/core/change-gifts.ts';
import { NO_CREDIT } from '#server/giving/core/credit-gift.ts';
import { accountsLinkedTo, refreshVisibility } from '#server/giving/core/gift-visibility.ts';
import { gifts } from '#server/giving/core/tables/gifts.ts';
import { notify } from '#server/identity/core/notify.ts';
import { accounts, type Account } from '#server/identity/core/tables/accounts.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { onlyRow, type Db } from '#server/platform/db/database.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { moveGroups } from '../core/church-groups.ts';
import { addPerson } from '../core/people.ts';
import { inLineage, newEntry, saveEntries } from '../core/roll-store.ts';
import { mergedEntries, people, rollEntries, type RollEntry } from '../core/tables/people.ts';
import { dismissedAccounts } from '../core/tables/roll-decisions.ts';
import {
  auditMember,
  changeMember,
  changeRoll,
  getOpenEntry,
  requireAllGrants,
} from './entry-access.ts';
import { recreditGifts } from './member-gifts.ts';
import { reassignPerson, isLinked } from './reassign-person.ts';
import { detailsOfAccount, waitingAt } from './waiting-accounts.ts';

export async function lockWaiting(db: Db, churchId: string, accountId: string): Promise<Account> {
  const named = and(
    eq(accounts.id, accountId),
    eq(accounts.churchId, churchId),
    eq(accounts.status, 'active'),
  );
  const [account] = await db.select().from(accounts).where(named).for('no key update');
  if (!account) throw new ApiError('not_found', { field: 'id' });
  if ((await db.$count(accounts, and(named, waitingAt(churchId)))) === 0)
    throw new ApiError('already_linked');
  return account;
}

/** Links an account to a roll entry, so that it sees the gifts credited to it. Its own earlier gifts are attached only if that is asked for. */
export async function linkEntry(
  tx: LocalContext,
  caller: SignedInCaller,
  { id: ownerId, personId }: Account,
  entry: RollEntry,
  withGifts: boolean,
): Promise<void> {
  const { db } = tx;
  const linked = { ...entry, personId };
  if (entry.personId !== personId) {
    await db.update(rollEntries).set({ personId }).where(eq(rollEntries.id, entry.id));
    await reassignPerson(db, entry.personId, personId);
  }
  await saveEntries(db, [linked]);
  await changeGifts(tx, eq(gifts.entryId, entry.id));
  const uncredited = and(
    eq(gifts.churchId, entry.churchId),
    isNull(gifts.entryId),
    isNull(gifts.givenFor),
    not(gifts.anonymous),
  );
  if (withGifts)
    await recreditGifts(tx, caller, and(eq(gifts.ownerId, ownerId), uncredited), {
      entryId: entry.id,
      creditedBy: 'account',
    });
  await refreshVisibility(tx, [{ id: ownerId, personId }]);
  await auditMember(tx, caller, linked, {
    action: caller.principal.personId === personId ? 'roll_link.claimed' : 'roll_link.confirmed',
    after: { person_id: personId },
  });
}

/** Gives the id of the account's entry. */
export async function confirmLink(
  ctx: LocalContext,
  accountId: string,
  { church_id, member_id, with_gifts }: ParsedInput<typeof linkAccount>['body'],
  caller: SignedInCaller,
): Promise<string> {
  const { principal } = caller;
  const { church } = await requireChurchScope(ctx.db, principal, 'Roll:CanUpdate', church_id);
  if (member_id !== undefined) {
    // Nobody grants themselves sight, or grants a sight that they lack.
    if (accountId === principal.user._id) throw new ApiError('own_account');
    await requireAllGrants(ctx.db, principal, ['Giver:CanView'], church.id);
  }
  return changeRoll(ctx, church.id, async (tx) => {
    const account = await lockWaiting(tx.db, church.id, accountId);
    const entry =
      member_id === undefined
        ? newEntry(tx, church.id, account.personId, await detailsOfAccount(tx.db, account))
        : await getOpenEntry(tx.db, church.id, member_id, 'member_id');
    if (member_id === undefined) await tx.db.insert(rollEntries).values(entry);
    else if (await isLinked(tx.db, entry.personId))
      throw new ApiError('already_linked', { field: 'member_id' });
    await linkEntry(tx, caller, account, entry, with_gifts);
    await notify(tx, accountId, 'roll_linked', {
      values: { church: church.name },
      link: '/home',
    });
    return entry.id;
  });
}

async function barFromLinking(
  db: Db,
  row: Required<typeof dismissedAccounts.$inferInsert>,
): Promise<void> {
  await db
    .insert(dismissedAccounts)
    .values(row)
    .onConflictDoUpdate({
      target: [dismissedAccounts.churchId, dismissedAccounts.accountId],
      set: { unlinked: row.unlinked },
    });
}

export async function dismissLink(
  ctx: LocalContext,
  accountId: string,
  churchId: string | undefined,
  caller: SignedInCaller,
): Promise<void> {
  const { church } = await requireChurchScope(ctx.db, caller.principal, 'Roll:CanUpdate', churchId);
  await changeRoll(ctx, church.id, async (tx) => {
    await lockWaiting(tx.db, church.id, accountId);
    await barFromLinking(tx.db, { churchId: church.id, accountId, unlinked: false });
    await auditStaff(tx, caller, {
      action: 'roll_link.dismissed',
      subjectId: accountId,
      churchId: church.id,
    });
  });
}

/** The entry becomes a person of its own again, with those that it was transferred from. */
export function undoLink(
  ctx: LocalContext,
  id: string,
  withGifts: boolean,
  caller: SignedInCaller,
): Promise<void> {
  return changeMember(ctx, id, caller, async (tx, entry) => {
    const { db } = tx;
    const { churchId, name, phone, email } = entry;
    const viewers = await accountsLinkedTo(tx, [id]);
    if (viewers.length === 0) throw new ApiError('not_linked');
    const account = onlyRow(viewers);
    const theirs = eq(rollEntries.personId, account.personId);
    const personId = await addPerson(tx, { kind: 'member', name, phone, email });
    const cameFrom = and(inLineage(entry), isNotNull(rollEntries.transferredToId));
    await db
      .update(rollEntries)
      .set({ personId })
      .where(and(theirs, or(eq(rollEntries.id, id), cameFrom)));
    // Undoing an earlier merge must not hand a later link to the record that once brought this account.
    await db
      .update(mergedEntries)
      .set({
        beforeMerge: sql`replace(before_merge::text, ${account.personId}, ${personId})::jsonb`,
      })
      .where(eq(mergedEntries.entryId, id));
    await moveGroups(db, account.personId, personId, churchId);
    if ((await db.$count(rollEntries, theirs)) === 0) {
      await db
        .update(people)
        .set({ phone: null, email: null })
        .where(eq(people.id, account.personId));
      const formerSelves = and(
        eq(people.mergedIntoId, account.personId),
        eq(people.kind, 'member'),
      );
      await db.update(people).set({ mergedIntoId: personId }).where(formerSelves);
    }
    const byLink = and(
      eq(gifts.entryId, id),
      eq(gifts.ownerId, account.id),
      eq(gifts.creditedBy, 'account'),
    );
    if (withGifts) await recreditGifts(tx, caller, byLink, NO_CREDIT);
    await refreshVisibility(tx, viewers);
    await barFromLinking(db, { churchId, accountId: account.id, unlinked: true });
    await auditMember(
      tx,
      caller,
      { ...entry, personId },
      { action: 'roll_link.removed', before: { person_id: account.personId } },
    );
  });
}
