import { and, asc, eq, getTableColumns, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import { foldName } from '#common/platform/fold-name.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { inBatches } from '#server/platform/db/batches.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import { jsonRows } from '#server/platform/db/json-rows.ts';
import { giveWay } from '#server/platform/give-way.ts';
import { HOUSEHOLD_NAME } from './household-store.ts';
import { people, rollEntries, type RollEntry, type MemberRecord } from './tables/people.ts';

const ENTRIES_PER_READ = 250;
const ENTRIES_PER_WRITE = 250;
const ENTRY_COLUMNS = sql.raw(
  Object.keys(getTableColumns(rollEntries)).map(toSnakeCase).join(', '),
);

/** Makes changes to one church's roll take turns. Gifts and counts do not wait for it. */
export function lockRoll(tx: Db, churchId: string): Promise<void> {
  return lockKey(tx, `roll:${churchId}`);
}

export function memberRecordOf(entry: MemberRecord): MemberRecord {
  const { name, memberNumber, phone, otherPhone, email, sex, bornOn, sourceId } = entry;
  return { name, memberNumber, phone, otherPhone, email, sex, bornOn, sourceId };
}

/** An entry with some changes, and its folded name to match. A change that is undefined is none. */
export function changeEntry(entry: RollEntry, changes: Partial<RollEntry>): RollEntry {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const changed: RollEntry = { ...entry, ...Object.fromEntries(given) };
  return {
    ...changed,
    searchName: foldName(changed.name),
    // A joint statement was chosen with one household, and does not follow to another.
    jointStatement: changed.jointStatement && changed.householdId === entry.householdId,
  };
}

export function newEntry(
  { ids, clock }: LocalContext,
  churchId: string,
  personId: string,
  details: Partial<RollEntry>,
): RollEntry {
  const id = details.id ?? ids.uuid();
  const blank: RollEntry = {
    id,
    lineageId: id,
    churchId,
    personId,
    name: '',
    memberNumber: null,
    phone: null,
    otherPhone: null,
    email: null,
    sex: null,
    bornOn: null,
    sourceId: null,
    searchName: '',
    householdId: null,
    isAdult: null,
    jointStatement: false,
    transferredToId: null,
    transferredAt: null,
    beforeTransfer: null,
    status: 'active',
    createdAt: clock.now(),
  };
  return changeEntry(blank, details);
}

/** Stores entries of people who are new too. */
export async function addEntries(db: Db, entries: RollEntry[]): Promise<void> {
  for await (const batch of inBatches(entries, ENTRIES_PER_WRITE)) {
    await db.execute(sql`
      with sent as (select * from ${jsonRows(rollEntries, batch)}), added as (
        insert into ${people} (id, kind, name, phone, email, created_at)
        select person_id, 'member', name, phone, email, created_at from sent)
      insert into ${rollEntries} (${ENTRY_COLUMNS}) select ${ENTRY_COLUMNS} from sent`);
  }
}

/** Their people follow, but for the name of someone with an account, which is theirs to choose. */
export async function saveEntries(db: Db, entries: RollEntry[]): Promise<void> {
  for await (const batch of inBatches(entries, ENTRIES_PER_WRITE)) {
    await db.execute(sql`
      with saved as (
        update ${rollEntries} r set name = s.name, member_number = s.member_number, phone = s.phone,
          other_phone = s.other_phone, email = s.email, sex = s.sex, born_on = s.born_on,
          source_id = s.source_id, status = s.status, search_name = s.search_name,
          household_id = s.household_id, is_adult = s.is_adult, joint_statement = s.joint_statement,
          transferred_to_id = s.transferred_to_id, transferred_at = s.transferred_at,
          before_transfer = s.before_transfer
        from ${jsonRows(rollEntries, batch)} s where r.id = s.id returning r.*)
      update ${people} p set phone = s.phone, email = s.email,
        name = case when ${hasAccount(sql`p.id`)} then p.name else s.name end
      from saved s where p.id = s.person_id and s.transferred_to_id is null`);
  }
}

export function hasAccount(personId: SQLWrapper): SQL<boolean> {
  return sql`exists (select from accounts a where a.person_id = ${personId} and a.status <> 'closed')`;
}

/** The entries that one member has had through transfers. */
export function inLineage({ lineageId }: RollEntry): SQL {
  return sql`(${rollEntries.id} = ${lineageId} or (${rollEntries.lineageId} = ${lineageId} and ${rollEntries.lineageId} <> ${rollEntries.id}))`;
}

/** An entry with its household's name. */
export type ListedEntry = RollEntry & { household: string | null };

/** A whole roll by name, read in parts so that other requests get their turn. */
export async function* readRollInParts(db: Db, churchId: string): AsyncGenerator<ListedEntry[]> {
  let part: ListedEntry[] = [];
  for (let more = true; more; await giveWay()) {
    const last = part.at(-1);
    part = await db
      .select({ ...getTableColumns(rollEntries), household: HOUSEHOLD_NAME })
      .from(rollEntries)
      .where(
        and(
          eq(rollEntries.churchId, churchId),
          last &&
            sql`(${rollEntries.searchName}, ${rollEntries.id}) > (${last.searchName}, ${last.id})`,
        ),
      )
      .orderBy(asc(rollEntries.searchName), asc(rollEntries.id))
      .limit(ENTRIES_PER_READ);
    yield part;
    more = part.length === ENTRIES_PER_READ;
  }
}

export async function readWholeRoll(db: Db, churchId: string): Promise<RollEntry[]> {
  const all: RollEntry[] = [];
  for await (const part of readRollInParts(db, churchId)) all.push(...part);
  return all;
}
