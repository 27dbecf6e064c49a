import { and, eq, inArray, like, not, or, sql, type SQL } from 'drizzle-orm';
import type { MemberDetails, RollFilters, RollMember } from '#common/members/api/roll.ts';
import { normalizeMemberNumber } from '#common/members/roll.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import type { Db } from '#server/platform/db/database.ts';
import { equals, matchEveryWord, hasWords } from '#server/platform/lists/filters.ts';
import { sortOrder, type Listing } from '#server/platform/lists/listing.ts';
import { versionOf } from '#server/platform/lists/versions.ts';
import { groupKey, groupNamesOf } from '../core/church-groups.ts';
import { HOUSEHOLD_NAME } from '../core/household-store.ts';
import { personHasDied } from '../core/may-contact.ts';
import { inGroup } from '../core/memberships.ts';
import { hasAccount } from '../core/roll-store.ts';
import {
  households,
  mergedEntries,
  rollEntries,
  type RollEntry,
  type MemberRecord,
} from '../core/tables/people.ts';

const LEAST_PHONE_DIGITS = 5;
/** 9 comes before 10, and G9 before G10. Those with no number are last. */
const NUMBER_ORDER = sql`coalesce(substring(${rollEntries.memberNumber} from '^[^0-9]*')
  || lpad(substring(${rollEntries.memberNumber} from '^[^0-9]*(.*)'), 30, '0'), '~') collate "C"`;

function fieldsOf(entry: MemberRecord & { id: string }): Omit<MemberDetails, 'household'> {
  const { id, name, memberNumber, phone, otherPhone, email, sex, bornOn, sourceId } = entry;
  return {
    _id: id,
    name,
    member_number: memberNumber,
    phone,
    other_phone: otherPhone,
    email,
    sex,
    born_on: bornOn,
    source_id: sourceId,
  };
}

export function detailsOf(
  entry: MemberRecord & { id: string; household: string | null },
): MemberDetails {
  return { ...fieldsOf(entry), household: entry.household };
}

export function editableEntry(entry: RollEntry, groupNames: string[]): Record<string, unknown> {
  const { householdId: household, status } = entry;
  return { ...fieldsOf(entry), household, status, groups: groupNames };
}

export async function loadRollMembers(
  db: Db,
  churchId: string,
  ids: string[],
): Promise<RollMember[]> {
  const rows = await db
    .select({
      entry: rollEntries,
      household: HOUSEHOLD_NAME,
      linked: hasAccount(rollEntries.personId),
      movedTo: { _id: churches.id, name: churches.name },
    })
    .from(rollEntries)
    .leftJoin(churches, eq(churches.id, rollEntries.transferredToId))
    .where(inArray(rollEntries.id, ids));
  const namesOf = await groupNamesOf(
    db,
    churchId,
    rows.map(({ entry }) => entry.personId),
  );
  return rows.map(({ entry, household, linked, movedTo }) => {
    const groupNames = namesOf.get(entry.personId) ?? [];
    return {
      ...detailsOf({ ...entry, household }),
      household_id: entry.householdId,
      church_id: churchId,
      person_id: entry.personId,
      status: entry.status,
      groups: groupNames,
      has_account: linked,
      transferred_to: movedTo,
      version: versionOf(editableEntry(entry, groupNames)),
    };
  });
}

function inHouseholds(churchId: string, which: SQL): SQL {
  return sql`${rollEntries.householdId} in (select id from ${households} where church_id = ${churchId} and ${which})`;
}

function matchingMembers(churchId: string, q: string): SQL | undefined {
  const number = normalizeMemberNumber(q);
  const digits = /^[\d\s()+-]+$/u.test(q) ? q.replace(/\D/gu, '').replace(/^0+/u, '') : '';
  const merged = (where: SQL | undefined): SQL =>
    sql`${rollEntries.id} in (select entry_id from ${mergedEntries} where church_id = ${churchId} and ${where})`;
  return or(
    matchEveryWord(q, (pattern) =>
      or(
        like(rollEntries.searchName, pattern),
        inHouseholds(churchId, like(households.searchName, pattern)),
      ),
    ),
    sql`starts_with(${rollEntries.memberNumber}, ${number})`,
    sql`starts_with(${rollEntries.email}, ${q.toLowerCase()})`,
    digits.length >= LEAST_PHONE_DIGITS
      ? or(like(rollEntries.phone, `%${digits}%`), like(rollEntries.otherPhone, `%${digits}%`))
      : undefined,
    merged(or(eq(mergedEntries.memberNumber, number), hasWords(mergedEntries.name, q))),
  );
}

export function rollListing(db: Db, churchId: string, filters: RollFilters): Listing<RollMember> {
  const { q, household, sort, has_account: linked, birth_month: month } = filters;
  const keys = { name: rollEntries.searchName, number: NUMBER_ORDER, date: rollEntries.createdAt };
  return {
    table: rollEntries,
    scope: eq(rollEntries.churchId, churchId),
    filter: and(
      q ? matchingMembers(churchId, q) : undefined,
      equals(rollEntries.status, filters.status),
      equals(rollEntries.sex, filters.sex),
      household
        ? inHouseholds(churchId, eq(households.searchName, groupKey(household)))
        : undefined,
      equals(rollEntries.householdId, filters.household_id),
      inGroupOf(churchId, filters.group_id),
      linked === undefined ? undefined : eq(hasAccount(rollEntries.personId), linked),
      month === undefined
        ? undefined
        : like(rollEntries.bornOn, `%-${String(month).padStart(2, '0')}-__`),
      // The dead have no birthdays, unless it is they who were asked for.
      month === undefined || filters.status === 'deceased'
        ? undefined
        : not(personHasDied(rollEntries.personId)),
    ),
    order: sortOrder(sort, keys),
    load: (ids) => loadRollMembers(db, churchId, ids),
  };
}

/** Another church's group has nobody in it, as far as this one knows. */
export function inGroupOf(churchId: string, groupId: string | undefined): SQL | undefined {
  if (groupId === undefined) return undefined;
  return and(
    inGroup(rollEntries.personId, groupId),
    sql`exists (select from groups g where g.id = ${groupId} and g.church_id = ${churchId})`,
  );
}
