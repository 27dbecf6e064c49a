import v8 from 'node:v8';
import { eq } from 'drizzle-orm';
import { groupBy } from '#common/group-by.ts';
import { ApiError } from '../../../api-error.ts';
import type { Db } from '../../../db/database.ts';
import { groupKey } from '../../people/church-groups.ts';
import { nameKey, surelyDiffer } from '../../people/likeness.ts';
import { readRollInParts, type ListedEntry } from '../../people/roll-store.ts';
import { mergedEntries, type WrittenDown as Stored } from '../../people/tables.ts';

type WrittenDown = Stored & { household: string | null };

/** An entry, or a record that was merged into one. */
export interface Candidate {
  entry: ListedEntry;
  written: WrittenDown;
}

export interface MemberRow {
  row: number;
  details: WrittenDown;
  /** `nameKey` of its name. */
  key: string;
}

/** Beyond so many namesakes, a row needs something besides its name to be any of them. */
const MOST_NAMESAKES = 25;
/** What a row or an entry takes while they are compared, with some to spare for other requests. */
const HEAP_BYTES_PER_RECORD = 2400;

/** A spreadsheet drops the zeros of `007`. */
export function bareNumber(number: string): string {
  return /^\d+$/u.test(number) ? number.replace(/^0+(?=\d)/u, '') : number;
}

function fingerprintOf({ phone, email, sex, bornOn, household }: WrittenDown, key: string): string {
  return [key, phone, email, sex, bornOn, household].join('\n');
}

/** What says more about a person than their name does. */
export function strongClues({ phone, email, bornOn }: WrittenDown, key: string): string[] {
  return [phone, email, bornOn?.slice(-5)].flatMap((clue) => (clue ? `${key}\n${clue}` : []));
}

function contradicts(one: WrittenDown, other: WrittenDown): boolean {
  const differ = (a: string | null, b: string | null): boolean =>
    a !== null && b !== null && groupKey(a) !== groupKey(b);
  return (
    differ(one.phone, other.phone) ||
    differ(one.email, other.email) ||
    differ(one.household, other.household)
  );
}

/** A roll, arranged to find each row's member without comparing all with all. A record is matched once at most. */
export class RollIndex {
  readonly #byNumber = new Map<string, Candidate>();
  readonly #byClue = new Map<string, Candidate[]>();
  readonly #taken = new Set<Candidate>();

  add(candidate: Candidate): void {
    const { written } = candidate;
    const { memberNumber } = written;
    const key = nameKey(written.name);
    if (memberNumber !== null) {
      const bare = bareNumber(memberNumber);
      if (!this.#byNumber.has(bare)) this.#byNumber.set(bare, candidate);
      if (this.#byNumber.get(memberNumber)?.written.memberNumber !== memberNumber)
        this.#byNumber.set(memberNumber, candidate);
    }
    for (const clue of [key, fingerprintOf(written, key), ...strongClues(written, key)])
      if (!this.#byClue.get(clue)?.push(candidate)) this.#byClue.set(clue, [candidate]);
  }

  take(candidate: Candidate): void {
    this.#taken.add(candidate);
  }

  withNumber(number: string): Candidate | undefined {
    return this.#byNumber.get(number) ?? this.#byNumber.get(bareNumber(number));
  }

  /** A row with a number of its own is nobody who has another. */
  #isFree(candidate: Candidate, { details }: MemberRow): boolean {
    return (
      !this.#taken.has(candidate) &&
      (details.memberNumber === null || candidate.written.memberNumber === null)
    );
  }

  /** One who is written down just as the row is. */
  twinOf(row: MemberRow): Candidate | undefined {
    const twins = this.#byClue.get(fingerprintOf(row.details, row.key)) ?? [];
    // Those that are taken are dropped, so that thousands of twins cost no more than one each.
    for (let last = twins.at(-1); last && this.#taken.has(last); last = twins.at(-1)) twins.pop();
    return twins.slice(-MOST_NAMESAKES).findLast((each) => this.#isFree(each, row));
  }

  /** Those of the row's name who share the most with it, and whether that is more than the name. */
  bestFor(row: MemberRow): { best: Candidate[]; byNameAlone: boolean } {
    const { details, key } = row;
    const fits = (each: Candidate): boolean =>
      this.#isFree(each, row) && !surelyDiffer(details, each.written);
    const few = (clue: string): Candidate[] => {
      const found = this.#byClue.get(clue) ?? [];
      return found.length > MOST_NAMESAKES ? [] : found.filter(fits);
    };
    const sharing = [...groupBy(strongClues(details, key).flatMap(few), (each) => each)];
    const most = Math.max(0, ...sharing.map(([, clues]) => clues.length));
    const best =
      most > 0
        ? sharing.flatMap(([each, clues]) => (clues.length === most ? each : []))
        : few(key).filter(({ written }) => !contradicts(details, written));
    return {
      best: [...new Map(best.toReversed().map((each) => [each.entry, each])).values()],
      byNameAlone: most === 0,
    };
  }

  /** One of the row's name who may yet be the same person. */
  namesakeOf({ details, key }: MemberRow): Candidate | undefined {
    return this.#byClue
      .get(key)
      ?.slice(0, MOST_NAMESAKES)
      .find(({ written }) => !surelyDiffer(details, written));
  }
}

/** Holds only the entries that share a name or a number with a row, so that memory follows the file and not the roll. */
export async function indexRoll(db: Db, churchId: string, rows: MemberRow[]): Promise<RollIndex> {
  const keys = new Set(rows.map(({ key }) => key));
  const numbers = new Set(
    rows.flatMap(({ details: { memberNumber } }) =>
      memberNumber === null ? [] : bareNumber(memberNumber),
    ),
  );
  const isWanted = ({ name, memberNumber }: WrittenDown): boolean =>
    (memberNumber !== null && numbers.has(bareNumber(memberNumber))) || keys.has(nameKey(name));
  const merged = groupBy(
    await db.select().from(mergedEntries).where(eq(mergedEntries.churchId, churchId)),
    ({ entryId }) => entryId,
  );
  const index = new RollIndex();
  let room = v8.getHeapStatistics().heap_size_limit / HEAP_BYTES_PER_RECORD - rows.length;
  for await (const part of readRollInParts(db, churchId)) {
    for (const entry of part) {
      for (const written of [entry, ...(merged.get(entry.id) ?? [])].filter(isWanted)) {
        room -= 1;
        if (room < 0) throw new ApiError('spreadsheet_exceeds_memory');
        index.add({ entry, written });
      }
    }
  }
  return index;
}
