/** What an account's owner is told of, since someone else may have done it. */
export const SECURITY_NOTICES = [
  'password_changed',
  'contact_changed',
  'contact_change_asked',
  'number_released',
  'mfa_on',
  'mfa_off',
  'recovery_code_used',
] as const;
export type SecurityNotice = (typeof SECURITY_NOTICES)[number];
