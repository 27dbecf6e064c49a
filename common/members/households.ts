export const ADULT_AGE = 18;

export const AGE_GROUPS = ['adult', 'minor', 'unknown'] as const;
export type AgeGroup = (typeof AGE_GROUPS)[number];

/** Why someone's statement is their own, and not their household's. */
export const PERSONAL_REASONS = ['alone', 'left', 'minor', 'age_unknown', 'not_chosen'] as const;
export type PersonalReason = (typeof PERSONAL_REASONS)[number];

export function hasBirthYear(bornOn: string | null): bornOn is string {
  return bornOn !== null && !bornOn.startsWith('-');
}
