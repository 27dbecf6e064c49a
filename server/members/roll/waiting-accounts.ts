import { and, eq, inArray, isNull, like, not, or, sql, type SQL } from 'drizzle-orm';
import type { WaitingAccount } from '#common/members/api/roll-ties.ts';
import { confirmedContact } from '#server/identity/core/contact.ts';
import { accounts, type Account } from '#server/identity/core/tables/accounts.ts';
import { idsOf, onlyRow, type Db } from '#server/platform/db/database.ts';
import { equals, matchEveryWord } from '#server/platform/lists/filters.ts';
import type { Listing } from '#server/platform/lists/listing.ts';
import { hasAccount } from '../core/roll-store.ts';
import { similaritiesOf, nameKey } from '../core/similarity.ts';
import { people, rollEntries, type RollEntry } from '../core/tables/people.ts';
import { dismissedAccounts } from '../core/tables/roll-decisions.ts';
import { loadRollMembers } from './list-roll.ts';

const MOST_COMPARED = 200;
const MOST_SUGGESTED = 3;

/** Those whose home church this is, and who are not on its roll. */
export function waitingAt(churchId: string, dismissed?: boolean): SQL | undefined {
  const isDismissed = sql`(${accounts.id} in (select account_id from ${dismissedAccounts} where church_id = ${churchId} and not unlinked))`;
  return and(
    eq(accounts.churchId, churchId),
    eq(accounts.status, 'active'),
    sql`not exists (select from ${rollEntries} r where r.church_id = ${churchId} and r.person_id = ${accounts.personId})`,
    dismissed === undefined ? undefined : eq(isDismissed, dismissed),
  );
}

/** Anyone can type an address or a number, so only those that were confirmed count. */
export async function detailsOfAccount(
  db: Db,
  account: Account,
): Promise<Pick<RollEntry, 'name' | 'phone' | 'email'>> {
  const { name } = onlyRow(await db.select().from(people).where(eq(people.id, account.personId)));
  return {
    name: name ?? '',
    phone: confirmedContact(account, 'sms')?.recipient ?? null,
    email: confirmedContact(account, 'email')?.recipient ?? null,
  };
}

async function showWaiting(db: Db, churchId: string, account: Account): Promise<WaitingAccount> {
  const details = await detailsOfAccount(db, account);
  const { name, phone, email } = details;
  const sameContact =
    or(
      equals(rollEntries.phone, phone ?? undefined),
      equals(rollEntries.email, email ?? undefined),
    ) ?? sql`false`;
  const sharedWords = sql.join(
    nameKey(name)
      .split(' ')
      .map((word) => sql`(${rollEntries.searchName} like ${`%${word}%`})::int`),
    sql` + `,
  );
  const near = await db
    .select()
    .from(rollEntries)
    .where(
      and(
        eq(rollEntries.churchId, churchId),
        isNull(rollEntries.transferredToId),
        or(sameContact, sql`${sharedWords} > 0`),
        not(hasAccount(rollEntries.personId)),
      ),
    )
    .orderBy(sql`coalesce(${sameContact}, false) desc, ${sharedWords} desc`)
    .limit(MOST_COMPARED);
  const best = near
    .map((entry) => ({ id: entry.id, alike: similaritiesOf(details, entry) }))
    .filter(({ alike }) => alike.length > 0)
    .sort((a, b) => b.alike.length - a.alike.length)
    .slice(0, MOST_SUGGESTED);
  const members = await loadRollMembers(db, churchId, idsOf(best));
  return {
    _id: account.id,
    ...details,
    registered_at: account.createdAt.toISOString(),
    suggestions: best.flatMap(({ id, alike }) =>
      members.filter(({ _id }) => _id === id).map((member) => ({ member, alike })),
    ),
  };
}

export function waitingListing(
  db: Db,
  churchId: string,
  { q, dismissed }: { q?: string; dismissed: boolean },
): Listing<WaitingAccount> {
  return {
    table: accounts,
    scope: waitingAt(churchId, dismissed),
    filter: q ? matchEveryWord(q, (pattern) => like(accounts.searchName, pattern)) : undefined,
    order: { key: accounts.createdAt, descending: true },
    async load(ids) {
      const shown: WaitingAccount[] = [];
      for (const account of await db.select().from(accounts).where(inArray(accounts.id, ids)))
        shown.push(await showWaiting(db, churchId, account));
      return shown;
    },
  };
}
