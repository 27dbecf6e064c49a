import type { TFunction } from 'i18next';
import { parseEmail } from '#common/platform/email.ts';
import { parsePhone } from '#common/platform/phone.ts';

export function requiredProblem(t: TFunction, typed: string): string | false {
  return typed.trim() === '' && t('auth.needed');
}

export function emailProblem(t: TFunction, typed: string): string | false {
  return !parseEmail(typed) && t('errors.invalid_email');
}

export function phoneProblem(t: TFunction, typed: string): string | false {
  return !parsePhone(typed) && t('auth.bad_phone');
}

export function usernameProblem(t: TFunction, typed: string): string | false {
  return !parseEmail(typed) && !parsePhone(typed) && t('errors.invalid_username');
}

export const USERNAME_INPUT = {
  autoComplete: 'username',
  autoCapitalize: 'none',
  spellCheck: false,
  maxLength: 254,
};
