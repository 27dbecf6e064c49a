import { inBatches } from '../../../db/batches.ts';
import { areNamesAlike, likenessesOf, nameKey, surelyDiffer } from '../../people/likeness.ts';
import type { WrittenDown } from '../../people/tables.ts';
import { Flaw } from '../import-kind.ts';
import {
  bareNumber,
  RollIndex,
  strongClues,
  type Candidate,
  type MemberRow,
} from './roll-index.ts';

type Refuse = (row: number, column: 'name' | 'member_number', flaw: Flaw) => void;

export interface Match extends Candidate {
  byNameAlone?: boolean;
}

export function labelOf({ name, memberNumber }: WrittenDown): string {
  return memberNumber === null ? name : `${name} (${memberNumber})`;
}

/** A number on another person's row must not rename its holder, and hand their gifts to someone else. */
function mayBeRenamed(known: WrittenDown, { details, key }: MemberRow): boolean {
  if (key === nameKey(known.name) || areNamesAlike(known.name, details.name)) return true;
  // Such as a new surname. Relatives share a word and a phone too, but not a birth date.
  const words = new Set(key.split(' '));
  return (
    nameKey(known.name)
      .split(' ')
      .some((word) => words.has(word)) &&
    likenessesOf(known, details).includes('born_on') &&
    !surelyDiffer(known, details)
  );
}

/** Says which member each row is, surest first: by number, then by every detail, then by name. The rest are new. */
export async function matchMembers(
  index: RollIndex,
  rows: MemberRow[],
  refuse: Refuse,
): Promise<Map<number, Match | null>> {
  const matches = new Map<number, Match | null>();
  const rowWithNumber = new Map<string, number>();
  function settle({ row }: MemberRow, candidate: Candidate, byNameAlone = false): void {
    index.take(candidate);
    matches.set(row, { ...candidate, byNameAlone });
  }
  function turnDown({ row }: MemberRow, column: Parameters<Refuse>[1], flaw: Flaw): void {
    matches.set(row, null);
    refuse(row, column, flaw);
  }

  function byNumber(each: MemberRow): void {
    const number = each.details.memberNumber;
    if (number === null) return;
    const holder = index.withNumber(number);
    const spelt = holder?.written.memberNumber ?? bareNumber(number);
    const earlier = rowWithNumber.get(spelt);
    rowWithNumber.set(spelt, earlier ?? each.row);
    if (earlier !== undefined)
      turnDown(each, 'member_number', new Flaw('duplicate', String(earlier)));
    else if (!holder) return;
    else if (mayBeRenamed(holder.written, each)) settle(each, holder);
    else if (index.namesakeOf(each)?.entry === holder.entry)
      matches.set(each.row, { entry: holder.entry, written: each.details });
    else turnDown(each, 'member_number', new Flaw('number_taken', holder.entry.name));
  }
  function byEveryDetail(each: MemberRow): void {
    const twin = index.twinOf(each);
    if (twin) settle(each, twin, strongClues(each.details, each.key).length === 0);
  }
  const byName =
    (alone: boolean) =>
    (each: MemberRow): void => {
      const { best, byNameAlone } = index.bestFor(each);
      const [only] = best;
      if (!only || byNameAlone !== alone) return;
      if (best.length === 1) settle(each, only, alone);
      else turnDown(each, 'name', new Flaw('many_members'));
    };

  for (const match of [byNumber, byEveryDetail, byName(false), byName(true)]) {
    for await (const batch of inBatches(rows.filter(({ row }) => !matches.has(row))))
      batch.forEach(match);
  }
  return matches;
}
