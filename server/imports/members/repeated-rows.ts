import { isDeepStrictEqual } from 'node:util';
import { memberNumberKey } from '#common/members/roll.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { areDifferentPeople } from '#server/members/core/similarity.ts';
import { inSlices } from '#server/platform/give-way.ts';
import type { Caution } from '../core/import-kind.ts';
import { filledDetails, groupsToJoin } from './fill-entry.ts';
import type { MemberRow } from './read-members.ts';
import { MOST_NAMESAKES, strongClues } from './roll-index.ts';

export interface DistinctRows {
  rows: MemberRow[];
  /** Earlier rows of a row's name that share more than the name with it, by its number. */
  alikeRows: Map<number, MemberRow[]>;
  /** Rows that staff have said are an earlier one, each as it was read. */
  joined: MemberRow[];
}

export function idOfRow({ row }: MemberRow): string {
  return `row:${row}`;
}

function identifiersOf({
  entryId,
  details: { memberNumber, sourceId },
}: MemberRow): (string | null)[] {
  return [entryId ?? null, memberNumber && memberNumberKey(memberNumber), sourceId];
}

function mayBeOne(one: MemberRow, other: MemberRow): boolean {
  const otherIds = identifiersOf(other);
  return (
    identifiersOf(one).every((id, at) => id === null || id === (otherIds[at] ?? id)) &&
    !areDifferentPeople(one.details, other.details)
  );
}

/** Some exports have a row for each of a person's groups. */
function isRepeat(one: MemberRow, other: MemberRow): boolean {
  const said = ({ details, householdId, householdName, isAdult, status }: MemberRow): unknown[] => [
    { ...details, name: foldName(details.name) },
    householdId,
    householdName,
    isAdult,
    status,
  ];
  return isDeepStrictEqual(said(one), said(other));
}

function mergeRepeatedRow(first: MemberRow, later: MemberRow): void {
  first.details = filledDetails(first.details, later.details);
  first.householdId = later.householdId ?? first.householdId;
  first.householdName = later.householdName ?? first.householdName;
  first.isAdult = later.isAdult ?? first.isAdult;
  if (first.status !== 'deceased') first.status = later.status ?? first.status;
  first.groupNames = [...first.groupNames, ...groupsToJoin(first.groupNames, later)];
}

/** Makes one row of a form that was sent twice. Rows that share only a name stay two. */
export async function joinRepeatedRows(
  all: MemberRow[],
  answers: ReadonlyMap<number, string | null>,
  cautions: Caution[],
): Promise<DistinctRows> {
  const distinct: DistinctRows = { rows: [], alikeRows: new Map(), joined: [] };
  const [names, sharedNames] = [new Set<string>(), new Set<string>()];
  for (const { key } of all) (names.has(key) ? sharedNames : names).add(key);
  const byClue = new Map<string, MemberRow[]>();
  for await (const batch of inSlices(all)) {
    for (const each of batch) {
      const { row, key, details } = each;
      const clues = sharedNames.has(key)
        ? [
            ...strongClues(details, key),
            ...identifiersOf(each).flatMap((id) => (id ? `${key}\n${id}` : [])),
          ]
        : [];
      const sharing = new Set(
        clues.flatMap((clue) => byClue.get(clue)?.slice(-MOST_NAMESAKES) ?? []),
      );
      const alike = [...sharing].filter((earlier) => mayBeOne(earlier, each));
      const repeated = alike.find((earlier) => isRepeat(earlier, each));
      if (repeated) {
        mergeRepeatedRow(repeated, { ...each, details: repeated.details });
        cautions.push({ row, column: 'name', cause: 'repeated', other: String(repeated.row) });
        continue;
      }
      // As they are now, since an answer may fill them in.
      if (alike.length > 0)
        distinct.alikeRows.set(
          row,
          alike.map((earlier) => ({ ...earlier })),
        );
      const answered = alike.find((earlier) => idOfRow(earlier) === answers.get(row));
      if (answered) {
        mergeRepeatedRow(answered, each);
        distinct.joined.push(each);
        continue;
      }
      distinct.rows.push(each);
      for (const clue of clues) if (!byClue.get(clue)?.push(each)) byClue.set(clue, [each]);
    }
  }
  return distinct;
}
