import {
  and,
  eq,
  getTableColumns,
  isNotNull,
  isNull,
  like,
  not,
  notInArray,
  or,
  sql,
  type SQL,
} from 'drizzle-orm';
import type { AuditFilters, AuditRow } from '#common/console/api/admin-records.ts';
import { referenceStart } from '#common/payments/references.ts';
import { atMatchingChurches, atChurchNamed } from '#server/churches/core/search-churches.ts';
import { bookings } from '#server/events/core/tables/events.ts';
import { gifts } from '#server/giving/core/tables/gifts.ts';
import { giverVisibilityOf } from '#server/identity/core/giver-visibility.ts';
import { accounts } from '#server/identity/core/tables/accounts.ts';
import { people } from '#server/members/core/tables/people.ts';
import { withoutPeople } from '#server/platform/audit/record-audit.ts';
import {
  auditEntries,
  isDeed,
  isExport,
  nameInEntry,
  SIGN_INS,
} from '#server/platform/audit/tables.ts';
import type { Db } from '#server/platform/db/database.ts';
import { inIds, orNull, selectRows } from '#server/platform/db/select-rows.ts';
import { beginsWith, matchesWordPrefixes, foldedText } from '#server/platform/db/text-search.ts';
import { equals, matchEveryWord, withinLocalDays } from '#server/platform/lists/filters.ts';
import type { Listing, Search } from '#server/platform/lists/listing.ts';
import {
  prefetchMatchingIds,
  prefetchIdsByNames,
  asUuid,
  onlyWhere,
} from '#server/platform/lists/prefetch-ids.ts';
import type { Principal } from '#server/platform/principal.ts';
import { isGrantedFor, mayNameAccount, mayNamePerson } from './name-visibility.ts';
import { idsIn, resolveRoleAndPolicyNames, resolveNames, type Reader } from './resolve-names.ts';

const { action, personId, byGiver, subjectId, churchId } = auditEntries;
const SUBJECT = sql`split_part(${action}, '.', 1)`;
const OF_ADMINS = sql`${personId} = any(array(select person_id from accounts where kind = 'admin'))`;
const BY_ADMIN = sql`coalesce(${OF_ADMINS}, false)`;
const ACTORS = {
  admins: OF_ADMINS,
  people: or(isNotNull(personId), byGiver),
  system: and(isNull(personId), not(byGiver)),
};

/** Who made a booking or wrote a ticket is for those who may list bookings or tickets. */
function mayNameActor(principal: Principal): SQL<boolean> {
  const event = sql`(select b.event_id from bookings b where b.id = ${asUuid(subjectId)})`;
  return sql`(not ${byGiver} and ${mayNamePerson(principal, personId)} and case
    when ${SUBJECT} = 'booking' then ${isGrantedFor(principal, 'Event:CanOrganise', event)} or ${BY_ADMIN}
    when ${SUBJECT} = 'ticket' then ${isGrantedFor(principal, 'SupportTicket:CanView', subjectId)} or ${BY_ADMIN}
    else true end)`;
}

function searchAudit(db: Db, principal: Principal, q: string): Search {
  const start = referenceStart(q);
  const byReference = [gifts, bookings].map((table) =>
    start === undefined
      ? undefined
      : sql`${subjectId} = any(array(select id::text from ${table} where ${beginsWith(table.reference, start)}))`,
  );
  const actorSeen = mayNameActor(principal);
  const accountSeen = mayNameAccount(principal, asUuid(subjectId));
  const name = nameInEntry(auditEntries);
  return {
    anywhere: or(
      ...byReference,
      matchEveryWord(q, (pattern) =>
        or(
          sql`(${personId} in (select id from people where search_name like ${pattern}) and ${actorSeen})`,
          sql`(${subjectId} in (select id::text from accounts where search_name like ${pattern}) and ${accountSeen})`,
          atChurchNamed(churchId, pattern),
          like(foldedText(name), pattern),
        ),
      ),
    ),
    async indexed() {
      const [byName, ...others] = await Promise.all([
        prefetchIdsByNames(
          db,
          [
            { column: personId, table: people, where: actorSeen },
            { column: subjectId, table: accounts, where: accountSeen },
          ],
          q,
        ),
        atMatchingChurches(db, churchId, q),
        prefetchMatchingIds(
          db,
          auditEntries,
          and(isNotNull(name), matchesWordPrefixes(foldedText(name), q)),
        ),
      ]);
      const byAdmin = sql`${personId} = any(array(select person_id from accounts where kind = 'admin' and ${matchesWordPrefixes(sql`search_name`, q)} offset 0))`;
      return [
        ...byReference,
        ...byName.map((way) => onlyWhere(way, isDeed(auditEntries))),
        onlyWhere(byAdmin, actorSeen),
        ...others,
      ];
    },
  };
}

function filterOf(filters: AuditFilters): SQL | undefined {
  const { subject, by } = filters;
  return and(
    withinLocalDays(auditEntries.at, filters),
    subject === 'exports' ? isExport(auditEntries) : subject && eq(SUBJECT, subject),
    equals(subjectId, filters.subject_id),
    equals(churchId, filters.church_id),
    by && ACTORS[by],
  );
}

function nameWithin(snapshot: unknown): string | undefined {
  const name = (snapshot as { name?: unknown } | null)?.name;
  return typeof name === 'string' ? name : undefined;
}

async function showEntries(db: Db, reader: Reader, ids: string[]): Promise<AuditRow[]> {
  const found = await selectRows(
    db,
    {
      ...getTableColumns(auditEntries),
      actorSeen: mayNameActor(reader.principal),
      peopleSeen: sql<boolean>`${SUBJECT} <> 'gift' or ${giverVisibilityOf(reader.principal).whereNow(churchId)}`,
      name: people.name,
      accountId: orNull(accounts.id),
    },
    sql`${auditEntries}
      left join ${people} on ${people.id} = ${personId}
      left join ${accounts} on ${accounts.personId} = ${personId}
      where ${inIds(auditEntries.id, ids)}`,
  );
  const rows = found.map((entry): AuditRow => {
    const { actorSeen, peopleSeen, name, accountId } = entry;
    const shown = peopleSeen ? (snapshot: unknown): unknown => snapshot : withoutPeople;
    const by = entry.byGiver ? 'giver' : entry.personId === null ? 'system' : 'person';
    const named = by === 'person' && actorSeen;
    return {
      _id: entry.id,
      at: new Date(entry.at).toISOString(),
      action: entry.action,
      subject_id: entry.subjectId,
      subject_name: nameWithin(entry.after) ?? nameWithin(entry.before) ?? null,
      by,
      actor: named ? { account_id: accountId, name } : null,
      address: named ? entry.address : null,
      church: entry.churchId === null ? null : { _id: entry.churchId, name: '' },
      before: shown(entry.before),
      after: shown(entry.after),
      names: {},
    };
  });
  const names = await resolveNames(
    db,
    reader,
    idsIn(rows.map((row) => [row.subject_id, row.church, row.before, row.after])),
  );
  const rights = await resolveRoleAndPolicyNames(db);
  return rows.map((row) => ({
    ...row,
    subject_name: row.subject_name ?? names.get(row.subject_id) ?? null,
    church: row.church && { ...row.church, name: names.get(row.church._id) ?? '' },
    names: Object.fromEntries([
      ...idsIn([row.before, row.after]).flatMap((id): [string, string][] => {
        const name = names.get(id);
        return name === undefined ? [] : [[id, name]];
      }),
      ...rights
        .filter(({ key }) => JSON.stringify([row.before, row.after]).includes(`"${key}"`))
        .map(({ place, key, name }): [string, string] => [`${place}.${key}`, name]),
    ]),
  }));
}

export function auditListing(db: Db, reader: Reader, filters: AuditFilters): Listing<AuditRow> {
  return {
    table: auditEntries,
    scope: notInArray(action, SIGN_INS),
    filter: filterOf(filters),
    search: filters.q ? searchAudit(db, reader.principal, filters.q) : undefined,
    order: { key: auditEntries.at, descending: filters.sort === '-date' },
    load: (ids) => showEntries(db, reader, ids),
  };
}
