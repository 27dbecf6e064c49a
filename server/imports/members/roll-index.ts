import v8 from 'node:v8';
import { eq } from 'drizzle-orm';
import { holderOfNumber, memberNumberKey } from '#common/members/roll.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { groupKey, groupNamesOf } from '#server/members/core/church-groups.ts';
import { readRollInParts, type ListedEntry } from '#server/members/core/roll-store.ts';
import { nameKey, phonesOf } from '#server/members/core/similarity.ts';
import { mergedEntries, type MemberRecord } from '#server/members/core/tables/people.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import { inSlices } from '#server/platform/give-way.ts';
import type { Households } from './plan-households.ts';
import type { MemberRow } from './read-members.ts';

/** An entry, or a record that was merged into one. */
export interface Candidate {
  entry: ListedEntry;
  written: MemberRecord & { id: string };
  /** `nameKey` of the name that is written. */
  key: string;
  /** Loaded only for a file that has groups. */
  groupNames: string[];
}

/** No more than so many who share a clue are compared with a row. */
export const MOST_NAMESAKES = 25;
/** What a row and an entry take while they are compared, and what is left for everything else. */
export const HEAP_BYTES = { row: 1850, entry: 1900, spare: 190_000_000 };

function contactsOf(details: MemberRecord): string[] {
  return details.email === null ? phonesOf(details) : [...phonesOf(details), details.email];
}

/** What says more about a person than their name does. */
export function strongClues(details: MemberRecord, key: string): string[] {
  const birthday = details.bornOn?.slice(-5) ?? [];
  return contactsOf(details)
    .concat(birthday)
    .map((clue) => `${key}\n${clue}`);
}

/** What finds one among many namesakes who have nothing stronger. */
function weakClues(
  key: string,
  sex: string | null,
  names: (string | null | undefined)[],
): string[] {
  const clues = names.flatMap((name) => (name ? groupKey(name) : []));
  return [...clues, sex].map((clue) => `${key}\n~${clue}`);
}

/** What finds a record whatever its name. */
function idClues({ memberNumber, sourceId }: MemberRecord, id: string | undefined): string[] {
  return [
    id && `id:${id}`,
    sourceId && `source:${sourceId}`,
    memberNumber && `number:${memberNumberKey(memberNumber)}`,
  ].filter((clue) => typeof clue === 'string');
}

/** A roll, arranged to find each row's member without comparing all with all. A record is matched once at most. */
export class RollIndex {
  readonly #byClue = new Map<string, Candidate[]>();
  readonly #taken = new Set<Candidate>();
  readonly #byName = new Map<string, Candidate[]>();
  readonly #households: Households;

  constructor(households: Households) {
    this.#households = households;
  }

  add(candidate: Candidate, clues: string[]): void {
    const { key } = candidate;
    this.#addUnder(clues, candidate);
    const named = this.#byName.get(key);
    if (!named) this.#byName.set(key, [candidate]);
    if (!named || named.push(candidate) <= MOST_NAMESAKES) return;
    // Only a crowd needs more than its name to be searched by.
    for (const each of named.length === MOST_NAMESAKES + 1 ? named : [candidate])
      this.#addUnder([key, ...this.#nameCluesOf(each)], each);
  }

  #addUnder(clues: string[], candidate: Candidate): void {
    for (const clue of clues)
      if (!this.#byClue.get(clue)?.push(candidate)) this.#byClue.set(clue, [candidate]);
  }

  #nameCluesOf({ entry, written, key, groupNames }: Candidate): string[] {
    const strong = strongClues(written, key);
    const { name, sourceId } = this.#households.get(entry.householdId) ?? {};
    return strong.length > 0
      ? strong
      : weakClues(key, written.sex, [name, sourceId, ...groupNames]);
  }

  take(candidate: Candidate): void {
    this.#taken.add(candidate);
  }

  isTaken(candidate: Candidate): boolean {
    return this.#taken.has(candidate);
  }

  #withClue(clue: string): Candidate[] {
    return this.#byClue.get(clue)?.slice(-MOST_NAMESAKES) ?? [];
  }

  /** Those that are taken are dropped, so that thousands of namesakes cost no more than one each. */
  #freeWithClue(clue: string): Candidate[] {
    const all = this.#byClue.get(clue) ?? [];
    if (all.length <= MOST_NAMESAKES) return all.filter((each) => !this.isTaken(each));
    const free: Candidate[] = [];
    while (all.length > 0 && free.length < MOST_NAMESAKES)
      free.push(...all.splice(-1).filter((each) => !this.isTaken(each)));
    all.push(...free.toReversed());
    return free;
  }

  /** The records that have a row's id from our export, or from another product. Two products both count from 1. */
  withIdOf({ entryId, details }: MemberRow): Candidate[] {
    return idClues({ ...details, memberNumber: null }, entryId).flatMap((clue) =>
      this.#withClue(clue),
    );
  }

  /** The records of the member whose number it is: their entry, and those merged into it. */
  withNumber(number: string | null): Candidate[] {
    if (number === null) return [];
    const members = groupBy(
      this.#withClue(`number:${memberNumberKey(number)}`),
      ({ entry }) => entry,
    );
    const numbersOf = (records: Candidate[]): (string | null)[] =>
      records.map(({ written }) => written.memberNumber);
    return holderOfNumber([...members.values()], numbersOf, number) ?? [];
  }

  /** The record of the entry that another was merged into. */
  entryOf(candidate: Candidate): Candidate {
    return this.#withClue(`id:${candidate.entry.id}`)[0] ?? candidate;
  }

  /** Those of a row's name whom no row has taken, the likeliest first. */
  *namesakesOf(row: MemberRow): Generator<Candidate> {
    const { details, key, householdId, householdName, groupNames } = row;
    const named = this.#byName.get(key) ?? [];
    if (named.length <= MOST_NAMESAKES) {
      const clues = strongClues(details, key);
      const shared = ({ written }: Candidate): number =>
        strongClues(written, key).filter((clue) => clues.includes(clue)).length;
      yield* named
        .filter((each) => !this.isTaken(each))
        .sort((one, other) => shared(other) - shared(one));
      return;
    }
    for (const clue of strongClues(details, key)) yield* this.#freeWithClue(clue);
    for (const clue of weakClues(key, details.sex, [householdId, householdName, ...groupNames]))
      yield* this.#freeWithClue(clue);
    yield* this.#freeWithClue(key);
  }

  /** Those of any name who have a row's phone or email, and whom no row has taken. */
  sharingContactWith({ details }: MemberRow): Candidate[] {
    return contactsOf(details).flatMap((clue) => this.#freeWithClue(clue));
  }

  /** Some of a name, taken or not. */
  named(key: string): Candidate[] {
    return this.#byName.get(key)?.slice(-MOST_NAMESAKES) ?? [];
  }
}

/** Holds only the entries that share a name, an id or a contact with a row, so that memory follows the file and not the roll. */
export async function indexRoll(
  db: Db,
  churchId: string,
  rows: MemberRow[],
  households: Households,
): Promise<RollIndex> {
  const wanted = new Set<string>();
  for await (const slice of inSlices(rows))
    for (const { key, details, entryId } of slice)
      for (const clue of [key, ...idClues(details, entryId), ...contactsOf(details)])
        wanted.add(clue);
  const hasGroups = rows.some(({ groupNames }) => groupNames.length > 0);
  const merged = groupBy(
    await db.select().from(mergedEntries).where(eq(mergedEntries.churchId, churchId)),
    ({ entryId }) => entryId,
  );
  const sharedClues = (written: Candidate['written']): string[] =>
    [...idClues(written, written.id), ...contactsOf(written)].filter((clue) => wanted.has(clue));

  const index = new RollIndex(households);
  let room =
    v8.getHeapStatistics().heap_size_limit - HEAP_BYTES.spare - rows.length * HEAP_BYTES.row;
  for await (const part of readRollInParts(db, churchId)) {
    const records = part.flatMap((entry) => {
      const own = [entry, ...(merged.get(entry.id) ?? [])].map((written) => {
        const record: Candidate = { entry, written, key: nameKey(written.name), groupNames: [] };
        return { record, clues: sharedClues(written) };
      });
      return own.some(({ record, clues }) => clues.length > 0 || wanted.has(record.key)) ? own : [];
    });
    room -= records.length * HEAP_BYTES.entry;
    if (room < 0) throw new ApiError('spreadsheet_exceeds_memory');
    const personIds = records.map(({ record }) => record.entry.personId);
    const groupsOf = hasGroups ? await groupNamesOf(db, churchId, personIds) : undefined;
    for (const { record, clues } of records) {
      const { entry, written } = record;
      record.groupNames = groupsOf?.get(entry.personId) ?? [];
      if (written === entry && merged.has(entry.id)) clues.push(`id:${entry.id}`);
      index.add(record, clues);
    }
  }
  return index;
}
