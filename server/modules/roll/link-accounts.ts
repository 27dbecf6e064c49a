import { and, eq, inArray, or, sql } from 'drizzle-orm';
import type { ParsedInput } from '#common/api/call.ts';
import { linkAccount } from '#common/api/roll-ties.ts';
import { ApiError } from '../../api-error.ts';
import type { LocalContext } from '../../context.ts';
import type { Db } from '../../db/database.ts';
import type { SignedInCaller } from '../../http/route.ts';
import { accounts, type Account } from '../accounts/tables.ts';
import { auditStaff } from '../audit/record-audit.ts';
import { reachOf } from '../churches/reach.ts';
import { gifts } from '../giving/tables.ts';
import { notify } from '../notifications/notify.ts';
import { moveGroups } from '../people/church-groups.ts';
import { addPerson } from '../people/people.ts';
import { newEntry } from '../people/roll-store.ts';
import { people, rollEntries } from '../people/tables.ts';
import { isLinked, joinPeople } from './merge-members.ts';
import { moveGifts } from './move-gifts.ts';
import { auditMember, changeMember, changeRoll, getOpenEntry } from './reach-entry.ts';
import { dismissedAccounts } from './tables.ts';
import { detailsOfAccount, waitingAt } from './waiting-accounts.ts';

/** Made with no account, and not claimed since by the device that paid. */
const NOT_THEIR_OWN = sql`${gifts.accountId} is null
  and not exists (select from payments p where p.id = ${gifts.id} and p.person_id <> ${gifts.personId})`;

async function lockWaiting(db: Db, churchId: string, accountId: string): Promise<Account> {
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

/** Gives the id of the account's entry. */
export async function confirmLink(
  ctx: LocalContext,
  accountId: string,
  { church_id, member_id }: ParsedInput<typeof linkAccount>['body'],
  caller: SignedInCaller,
): Promise<string> {
  const { church } = await reachOf(ctx.db, caller.principal, 'Roll:CanUpdate', church_id);
  return changeRoll(ctx, church.id, async (tx) => {
    const account = await lockWaiting(tx.db, church.id, accountId);
    const { personId } = account;
    const entry =
      member_id === undefined
        ? newEntry(tx, church.id, personId, await detailsOfAccount(tx.db, account))
        : await getOpenEntry(tx.db, church.id, member_id, 'member_id');
    if (member_id === undefined) await tx.db.insert(rollEntries).values(entry);
    else if (await isLinked(tx.db, entry.personId))
      throw new ApiError('already_linked', { field: 'member_id' });
    else await joinPeople(tx, personId, entry.personId, entry.id);
    await notify(tx, accountId, 'roll_linked', {
      values: { church: church.name },
      link: '/home',
    });
    await auditMember(tx, caller, entry, {
      action: 'roll_link.confirmed',
      after: { person_id: personId },
    });
    return entry.id;
  });
}

export async function dismissLink(
  ctx: LocalContext,
  accountId: string,
  churchId: string | undefined,
  caller: SignedInCaller,
): Promise<void> {
  const { church } = await reachOf(ctx.db, caller.principal, 'Roll:CanUpdate', churchId);
  await changeRoll(ctx, church.id, async (tx) => {
    await lockWaiting(tx.db, church.id, accountId);
    await tx.db
      .insert(dismissedAccounts)
      .values({ churchId: church.id, accountId })
      .onConflictDoNothing();
    await auditStaff(tx, caller, {
      action: 'roll_link.dismissed',
      subjectId: accountId,
      churchId: church.id,
    });
  });
}

/** The entry becomes a person of its own again, with the rolls that it was transferred from. */
export function undoLink(ctx: LocalContext, id: string, caller: SignedInCaller): Promise<void> {
  return changeMember(ctx, id, caller, async (tx, entry) => {
    const { db } = tx;
    const { personId: ownerId, name, phone, email } = entry;
    if (!(await isLinked(db, ownerId))) throw new ApiError('not_linked');
    const all = await db
      .select()
      .from(rollEntries)
      .where(eq(rollEntries.personId, ownerId))
      .orderBy(rollEntries.id)
      .for('update');
    const churchIds = [entry.churchId];
    for (const reached of churchIds) {
      const before = all.filter(
        (each) => each.transferredToId === reached && !churchIds.includes(each.churchId),
      );
      churchIds.push(...before.map(({ churchId }) => churchId));
    }
    const personId = await addPerson(tx, { kind: 'member', name, phone, email });
    await db
      .update(rollEntries)
      .set({ personId })
      .where(and(eq(rollEntries.personId, ownerId), inArray(rollEntries.churchId, churchIds)));
    const isLastRoll = churchIds.length === all.length;
    if (isLastRoll)
      await db.update(people).set({ phone: null, email: null }).where(eq(people.id, ownerId));
    await moveGifts(tx, ownerId, personId, and(inArray(gifts.churchId, churchIds), NOT_THEIR_OWN));
    await moveGroups(db, ownerId, personId, entry.churchId);
    const gaveWhatMoved = sql`${people.id} in (select e.person_id from gifts g
      join ledger_entries e on e.subject_id = g.id and e.kind = 'gift' where g.person_id = ${personId})`;
    await db
      .update(people)
      .set({ mergedIntoId: personId })
      .where(
        and(
          eq(people.mergedIntoId, ownerId),
          or(gaveWhatMoved, isLastRoll ? eq(people.kind, 'member') : undefined),
        ),
      );
    await auditMember(
      tx,
      caller,
      { ...entry, personId },
      { action: 'roll_link.removed', before: { person_id: ownerId } },
    );
  });
}
