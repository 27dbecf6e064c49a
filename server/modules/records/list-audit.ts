import {
  and,
  eq,
  inArray,
  isNotNull,
  isNull,
  like,
  not,
  notInArray,
  or,
  sql,
  type SQL,
} from 'drizzle-orm';
import type { AuditFilters, AuditRow } from '#common/api/admin-records.ts';
import type { Language } from '#common/languages.ts';
import type { Db } from '../../db/database.ts';
import { beginsWords, folded } from '../../db/words.ts';
import { amongFound, amongNamed, onlyWhere } from '../../lists/among.ts';
import { equals, everyWord } from '../../lists/filters.ts';
import { withinLocalDays } from '../../lists/instants.ts';
import type { Listing, Search } from '../../lists/listing.ts';
import { accounts } from '../accounts/tables.ts';
import { auditEntries, isDeed, nameInEntry, SIGN_INS } from '../audit/tables.ts';
import { atChurchesFound, atChurchNamed } from '../churches/search-churches.ts';
import { bookings } from '../events/tables.ts';
import { gifts } from '../giving/tables.ts';
import { people } from '../people/tables.ts';
import { idsIn, nameThings } from './name-things.ts';

const { action, personId, subjectId, churchId } = auditEntries;
const SUBJECT = sql`split_part(${action}, '.', 1)`;
const BY_ADMIN = sql`coalesce(${personId} in (select person_id from accounts where kind = 'admin'), false)`;
/** A gift may be anonymous, and not every admin may see givers. Its own page says who gave, to those who may know. */
const BY_GIVER = sql<boolean>`(${SUBJECT} in ('gift', 'recurring_offering', 'saved_method') and ${personId} is not null and not ${BY_ADMIN})`;

const ACTORS = { admins: BY_ADMIN, people: sql`${personId} is not null`, system: isNull(personId) };

function searchAudit(db: Db, q: string): Search {
  const byReference = [gifts, bookings].map(
    (table) =>
      sql`${subjectId} = (select id::text from ${table} where reference = ${q.toUpperCase()})`,
  );
  const byActor = (ids: SQL): SQL | undefined => and(not(BY_GIVER), sql`${personId} in ${ids}`);
  const name = nameInEntry(auditEntries);
  return {
    anywhere: or(
      ...byReference,
      everyWord(q, (pattern) =>
        or(
          byActor(sql`(select id from people where search_name like ${pattern})`),
          sql`${subjectId} in (select id::text from accounts where search_name like ${pattern})`,
          atChurchNamed(churchId, pattern),
          like(folded(name), pattern),
        ),
      ),
    ),
    async indexed() {
      const [byPerson, aboutAccount, ...others] = await Promise.all([
        amongNamed(db, personId, people, q),
        amongNamed(db, subjectId, accounts, q),
        atChurchesFound(db, churchId, q),
        amongFound(db, auditEntries, and(isNotNull(name), beginsWords(folded(name), q))),
      ]);
      return [
        ...byReference,
        ...[byPerson, aboutAccount].map((way) => onlyWhere(way, isDeed(auditEntries))),
        sql`${personId} = any(array(select person_id from accounts where kind = 'admin' and ${beginsWords(sql`search_name`, q)} offset 0))`,
        ...others,
      ];
    },
  };
}

function filterOf(filters: AuditFilters): SQL | undefined {
  const { subject, by } = filters;
  return and(
    withinLocalDays(auditEntries.at, filters),
    subject === 'exports' ? like(action, '%exported') : subject && eq(SUBJECT, subject),
    equals(subjectId, filters.subject_id),
    equals(churchId, filters.church_id),
    by && ACTORS[by],
  );
}

function withoutPeople(snapshot: unknown): unknown {
  if (snapshot === null || typeof snapshot !== 'object') return snapshot;
  return Object.fromEntries(
    Object.entries(snapshot).filter(([key]) => !/person|account/u.test(key)),
  );
}

function nameWithin(snapshot: unknown): string | undefined {
  const name = (snapshot as { name?: unknown } | null)?.name;
  return typeof name === 'string' ? name : undefined;
}

async function showEntries(db: Db, ids: string[], language: Language): Promise<AuditRow[]> {
  const found = await db
    .select({ entry: auditEntries, byGiver: BY_GIVER, name: people.name, accountId: accounts.id })
    .from(auditEntries)
    .leftJoin(people, eq(people.id, personId))
    .leftJoin(accounts, eq(accounts.personId, personId))
    .where(inArray(auditEntries.id, ids));
  const rows = found.map(({ entry, byGiver, name, accountId }): AuditRow => {
    const shown = byGiver ? withoutPeople : (snapshot: unknown): unknown => snapshot;
    const by = byGiver ? 'giver' : entry.personId === null ? 'system' : 'person';
    return {
      _id: entry.id,
      at: entry.at.toISOString(),
      action: entry.action,
      subject_id: entry.subjectId,
      subject_name: nameWithin(entry.after) ?? nameWithin(entry.before) ?? null,
      by,
      actor: by === 'person' ? { account_id: accountId, name } : null,
      address: by === 'person' ? entry.address : null,
      church: entry.churchId === null ? null : { _id: entry.churchId, name: '' },
      before: shown(entry.before),
      after: shown(entry.after),
      names: {},
    };
  });
  const names = await nameThings(
    db,
    idsIn(rows.map((row) => [row.subject_id, row.church, row.before, row.after])),
    language,
  );
  return rows.map((row) => ({
    ...row,
    subject_name: row.subject_name ?? names.get(row.subject_id) ?? null,
    church: row.church && { ...row.church, name: names.get(row.church._id) ?? '' },
    names: Object.fromEntries(
      idsIn([row.before, row.after]).flatMap((id) => {
        const name = names.get(id);
        return name === undefined ? [] : [[id, name]];
      }),
    ),
  }));
}

export function auditListing(db: Db, filters: AuditFilters, language: Language): Listing<AuditRow> {
  return {
    table: auditEntries,
    scope: notInArray(action, SIGN_INS),
    filter: filterOf(filters),
    search: filters.q ? searchAudit(db, filters.q) : undefined,
    order: { key: auditEntries.at, descending: filters.sort === '-date' },
    load: (ids) => showEntries(db, ids, language),
  };
}
