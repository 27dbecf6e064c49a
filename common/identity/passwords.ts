export const MIN_PASSWORD_LENGTH = 8;
export const MAX_PASSWORD_LENGTH = 128;

export interface PasswordRules {
  enable_password_complexity_check: boolean;
  minimum_length: number;
  include_upper_and_lower_cased_characters: boolean;
  include_special_character: boolean;
  include_number: boolean;
}

export type PasswordNeed = 'length' | 'uppercase' | 'lowercase' | 'special' | 'digit';

export function minimumLength(rules: PasswordRules): number {
  return rules.enable_password_complexity_check ? rules.minimum_length : MIN_PASSWORD_LENGTH;
}

/** Each thing that the rules ask of a password, and whether this one has it. */
export function checkPassword(
  password: string,
  rules: PasswordRules,
): { need: PasswordNeed; met: boolean }[] {
  const patterns: [PasswordNeed, boolean, RegExp][] = [
    ['uppercase', rules.include_upper_and_lower_cased_characters, /\p{Lu}/u],
    ['lowercase', rules.include_upper_and_lower_cased_characters, /\p{Ll}/u],
    ['special', rules.include_special_character, /[^\p{L}\p{M}\p{N}]/u],
    ['digit', rules.include_number, /\p{N}/u],
  ];
  return [
    { need: 'length', met: Array.from(password).length >= minimumLength(rules) },
    ...patterns
      .filter(([, asked]) => asked && rules.enable_password_complexity_check)
      .map(([need, , pattern]) => ({ need, met: pattern.test(password) })),
  ];
}
