import {
  and,
  eq,
  inArray,
  isNotNull,
  isNull,
  like,
  ne,
  or,
  sql,
  type SQL,
  type SQLWrapper,
} from 'drizzle-orm';
import { URN } from '#common/identity/access/permissions.ts';
import type { Group, GroupPerson, PersonFilters } from '#common/members/api/groups.ts';
import { id as uuid } from '#common/platform/api/fields.ts';
import { maskPhone } from '#common/platform/masks.ts';
import { subtreeOf } from '#server/churches/core/find-church.ts';
import { churches } from '#server/churches/core/tables/churches.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import type { Db } from '#server/platform/db/database.ts';
import { matchEveryWord } from '#server/platform/lists/filters.ts';
import { MAX_COUNTED_ROWS, type Listing } from '#server/platform/lists/listing.ts';
import { rowByRow } from '#server/platform/lists/prefetch-ids.ts';
import type { Principal } from '#server/platform/principal.ts';
import { inGroup } from '../core/memberships.ts';
import { findMembers } from '../core/people.ts';
import { people } from '../core/tables/people.ts';

/** The people who hold a role at one of some churches. Both are subqueries of ids. */
export function roleHoldersOf(churchIds: SQL): SQL {
  return sql`(select a.person_id from account_roles r join accounts a on a.id = r.account_id
    where r.church_id in ${churchIds} and a.status = 'active')`;
}

/** Those too who are on their rolls, or whose account names one of them. */
export function peopleOf(churchIds: SQL): SQL {
  return sql`(${roleHoldersOf(churchIds)}
    union select person_id from accounts where church_id in ${churchIds} and status = 'active'
    union select person_id from roll_entries where church_id in ${churchIds} and status in ('active', 'inactive'))`;
}

/** Leaves out the people whose accounts a special deny hides from the caller. */
export function notHiddenFrom({ user, ability }: Principal, personId: SQLWrapper): SQL | undefined {
  const hidden = user.authorization.special_deny.flatMap(({ resource }) => {
    const [, kind, _id] = URN.exec(resource) ?? [];
    const named = kind === 'User' ? uuid.safeParse(_id).data : undefined;
    return named === undefined || ability.can('User:CanView', { _id: named }) ? [] : named;
  });
  if (hidden.length === 0) return undefined;
  return sql`not exists (select from accounts a where a.person_id = ${personId} and a.id in ${hidden})`;
}

/** A number is stored with its country code, and typed with a leading zero. */
export function numberPattern(pattern: string): string {
  return pattern.replace(/^%0(?=\d)/u, '%');
}

function matches(pattern: string): SQL | undefined {
  const number = numberPattern(pattern);
  return or(
    like(people.searchName, pattern),
    like(people.phone, number),
    sql`${people.id} in (select person_id from accounts where email like ${pattern} or phone like ${number})`,
    sql`${people.id} in (select person_id from roll_entries where lower(member_number) like ${pattern})`,
  );
}

async function loadPeople(db: Db, ids: string[]): Promise<GroupPerson[]> {
  const onRollOf = sql`(select r.church_id from roll_entries r where r.person_id = ${people.id} order by r.status = 'transferred' limit 1)`;
  const rows = await db
    .select({
      person: people,
      accountId: accounts.id,
      phone: accounts.phone,
      church: churches.name,
    })
    .from(people)
    .leftJoin(accounts, and(eq(accounts.personId, people.id), ne(accounts.status, 'closed')))
    .leftJoin(churches, eq(churches.id, sql`coalesce(${accounts.churchId}, ${onRollOf})`))
    .where(inArray(people.id, ids));
  return rows.map(({ person, accountId, phone, church }) => {
    const number = phone ?? person.phone;
    return {
      _id: person.id,
      name: person.name ?? '',
      account_id: accountId,
      church_name: church,
      phone: number && maskPhone(number),
    };
  });
}

export function peopleListing(
  db: Db,
  principal: Principal,
  among: SQL | undefined,
  { q, sort }: PersonFilters,
): Listing<GroupPerson> {
  return {
    table: people,
    // No guest is in a group, and saying so lets a large one be read by the index of members' names.
    scope: and(among, eq(people.kind, 'member'), notHiddenFrom(principal, people.id)),
    search: q
      ? { anywhere: matchEveryWord(q, matches), indexed: () => findMembers(db, q, true) }
      : undefined,
    order: { key: people.searchName, descending: sort === '-name' },
    load: (ids) => loadPeople(db, ids),
  };
}

/** A large group's members are met in the order of everyone's names, which is quicker than looking each one up. */
export function groupMemberListing(
  db: Db,
  principal: Principal,
  group: Group,
  filters: PersonFilters,
): Listing<GroupPerson> {
  const mostHidden = principal.user.authorization.special_deny.length;
  const isLong = group.member_count - mostHidden > MAX_COUNTED_ROWS;
  const isMember = inGroup(people.id, group._id);
  return {
    ...peopleListing(db, principal, isLong ? rowByRow(isMember) : isMember, filters),
    isLong,
  };
}

/** Who may be put in a group: no guest, nobody erased, and for a church's group only its people. */
export function eligibleFor({ church }: Group): SQL | undefined {
  return and(
    eq(people.kind, 'member'),
    isNotNull(people.name),
    isNull(people.mergedIntoId),
    church ? sql`${people.id} in ${peopleOf(subtreeOf(church._id))}` : undefined,
  );
}

export function candidatesFor(group: Group): SQL | undefined {
  return and(eligibleFor(group), sql`not (${inGroup(people.id, group._id)})`);
}
