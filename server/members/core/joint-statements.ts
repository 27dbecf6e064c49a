import {
  ADULT_AGE,
  hasBirthYear,
  type AgeGroup,
  type PersonalReason,
} from '#common/members/households.ts';
import type { RollEntry } from './tables/people.ts';

type Housemate = Pick<RollEntry, 'bornOn' | 'isAdult' | 'jointStatement' | 'status'>;

/** A birth date with a year outweighs what staff have said. Nobody is taken for an adult on no evidence. */
export function ageGroupOf({ bornOn, isAdult }: Housemate, today: string): AgeGroup {
  if (!hasBirthYear(bornOn)) return isAdult === null ? 'unknown' : isAdult ? 'adult' : 'minor';
  const comesOfAge = `${Number(bornOn.slice(0, 4)) + ADULT_AGE}${bornOn.slice(4)}`;
  return comesOfAge <= today ? 'adult' : 'minor';
}

export function canBeJoint(member: Housemate, today: string): boolean {
  return member.status !== 'transferred' && ageGroupOf(member, today) === 'adult';
}

/**
 * Those of a household who share a statement: its adults who have chosen to, if there are two or more.
 * One who has died stays on it, so that a widow's statement for that year is whole.
 */
export function jointMembers<Member extends Housemate>(members: Member[], today: string): Member[] {
  const chosen = members.filter((each) => each.jointStatement && canBeJoint(each, today));
  return chosen.length > 1 ? chosen : [];
}

export function personalStatementReason(
  member: Housemate,
  householdSize: number,
  today: string,
): PersonalReason {
  if (householdSize < 2) return 'alone';
  if (member.status === 'transferred') return 'left';
  return ({ adult: 'not_chosen', minor: 'minor', unknown: 'age_unknown' } as const)[
    ageGroupOf(member, today)
  ];
}
