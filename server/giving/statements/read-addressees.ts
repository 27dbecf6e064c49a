import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { groupBy } from '#common/platform/group-by.ts';
import type { Language } from '#common/platform/languages.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import type { AccountContacts } from '#server/members/core/may-contact.ts';
import {
  households,
  mergedEntries,
  rollEntries,
  type RollEntry,
} from '#server/members/core/tables/people.ts';
import type { Db } from '#server/platform/db/database.ts';

const ENTRY = {
  id: rollEntries.id,
  name: rollEntries.name,
  memberNumber: rollEntries.memberNumber,
  phone: rollEntries.phone,
  otherPhone: rollEntries.otherPhone,
  email: rollEntries.email,
  bornOn: rollEntries.bornOn,
  isAdult: rollEntries.isAdult,
  jointStatement: rollEntries.jointStatement,
  status: rollEntries.status,
  householdId: rollEntries.householdId,
};

/** What decides whose statement a member is on, and where it goes. */
export interface Member extends Pick<RollEntry, keyof typeof ENTRY> {
  household: string | null;
  account: (AccountContacts & { language: Language }) | null;
  /** Else they are read only as a housemate of someone who is. */
  isChosen: boolean;
}

/** The households of some of a church's members, or of all, whole. A member with none is one alone. */
export async function readHouseholdsOf(db: Db, churchId: string, which?: SQL): Promise<Member[][]> {
  const { phone, phoneConfirmed, noticesBySms, email, emailConfirmed, noticesByEmail } = accounts;
  const atChurch = eq(rollEntries.churchId, churchId);
  const chosen = sql`from ${rollEntries} where ${and(atChurch, which)}`;
  // With `or` in place of the union, the whole roll would be read for a few members.
  const withHousemates = sql`${rollEntries.id} in (select id ${chosen}
    union select id from ${rollEntries} where household_id in (select household_id ${chosen}))`;
  const members = await db
    .select({
      ...ENTRY,
      household: households.name,
      account: {
        // Drizzle takes the first column's being null to mean that there is no account.
        language: accounts.language,
        phone,
        phoneConfirmed,
        noticesBySms,
        email,
        emailConfirmed,
        noticesByEmail,
      },
      isChosen: sql<boolean>`${which ?? sql`true`}`,
    })
    .from(rollEntries)
    .leftJoin(households, eq(households.id, rollEntries.householdId))
    .leftJoin(
      accounts,
      and(eq(accounts.personId, rollEntries.personId), eq(accounts.status, 'active')),
    )
    .where(which ? withHousemates : atChurch)
    .orderBy(rollEntries.searchName, rollEntries.id);
  return [...groupBy(members, ({ id, householdId }) => householdId ?? id).values()];
}

/** Gives what each of some entries is now: itself, or the one that it has been merged into. */
export async function followMerges(db: Db, entryIds: string[]): Promise<(id: string) => string> {
  const merged = await db
    .select({ id: mergedEntries.id, entryId: mergedEntries.entryId })
    .from(mergedEntries)
    .where(inArray(mergedEntries.id, entryIds));
  const joined = new Map(merged.map(({ id, entryId }) => [id, entryId]));
  return (id) => joined.get(id) ?? id;
}

/** Whether a record has an email address or a number, in any of its places. */
export function hasContact(
  record: Pick<RollEntry, 'email' | 'phone' | 'otherPhone'>,
  address: string | null,
): boolean {
  return address !== null && [record.email, record.phone, record.otherPhone].includes(address);
}

/**
 * Whether someone at home who is not on a joint statement, such as a child, has a contact too. They
 * know its members' birthdays, so a second fact would not keep them out.
 */
export function isAddressSharedWithOthers(
  household: Member[],
  sharing: Member[],
  address: string,
): boolean {
  return household.some(
    (each) =>
      !sharing.includes(each) &&
      (hasContact(each, address) || [each.account?.email, each.account?.phone].includes(address)),
  );
}
