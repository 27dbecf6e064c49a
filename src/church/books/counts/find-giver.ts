import type { CountKit } from '#common/books/api/counts.ts';
import type { CountLine } from '#common/books/counts/sheet.ts';
import { holderOfNumber, normalizeMemberNumber } from '#common/members/roll.ts';
import { foldName } from '#common/platform/fold-name.ts';
import { joinDetails } from '#src/staff/format.ts';

export type Member = CountKit['members'][number];
type Giver = Pick<CountLine, 'person_id' | 'name' | 'member_number'>;

const MOST_SUGGESTED = 4;

export interface GiverFinder {
  /** The member whose number or whole name it is, if that is only one. */
  exact(typed: string): Member | undefined;
  suggest(typed: string): Member[];
}

export function giverFinder(members: Member[]): GiverFinder {
  const folded = members
    .filter(({ left }) => !left)
    .map((member) => ({ member, name: foldName(member.name) }));
  const { compare } = new Intl.Collator('en', { numeric: true });
  const inNumberOrder = [...folded].sort((a, b) =>
    compare(a.member.number ?? '', b.member.number ?? ''),
  );
  const numbersOf = ({ number, former_numbers: former = [] }: Member): (string | null)[] => [
    number,
    ...former,
  ];
  return {
    exact(typed) {
      const name = foldName(typed);
      const named = name === '' ? [] : folded.filter((each) => each.name === name);
      return (
        holderOfNumber(members, numbersOf, typed) ??
        (named.length === 1 ? named[0]?.member : undefined)
      );
    },
    suggest(typed) {
      const words = foldName(typed).split(' ').filter(Boolean);
      if (words.length === 0) return [];
      const number = normalizeMemberNumber(typed);
      const order = looksLikeNumber(typed) ? inNumberOrder : folded;
      return order
        .filter(
          ({ member, name }) =>
            member.number?.startsWith(number) ||
            words.every((word) => ` ${name}`.includes(` ${word}`)),
        )
        .slice(0, MOST_SUGGESTED)
        .map(({ member }) => member);
    },
  };
}

function looksLikeNumber(typed: string): boolean {
  return typed.trim().length <= 40 && /^\S*\d\S*$/u.test(typed.trim());
}

export function giverOfMember({ _id, name, number }: Member): Giver {
  return { person_id: _id, name, member_number: number ?? undefined };
}

/** A number that the phone does not know is kept as typed: the server may know it, or staff attach it later. */
export function giverOfTyped(finder: GiverFinder, typed: string): Giver {
  const member = finder.exact(typed);
  if (member) return giverOfMember(member);
  const text = typed.replace(/\s+/gu, ' ').trim();
  if (text === '') return {};
  return looksLikeNumber(text) ? { member_number: text } : { name: text };
}

export function giverLabel({ name, member_number: number }: Giver): string {
  return joinDetails(name, number);
}
