import { MAX_EMAIL_LENGTH } from '#common/platform/email.ts';

interface Detail {
  /** The key of its label in the locale files. */
  label: string;
  kind: 'text' | 'phone' | 'email';
  maxLength: number;
  /** It is often a person's, so the audit trail says only that it changed. */
  personal?: true;
}

/**
 * The optional texts that a church keeps about itself. Their columns, API fields, checks, audit
 * entries and form fields all follow from this list.
 */
export const CHURCH_DETAILS = {
  town: { label: 'onboarding.town', kind: 'text', maxLength: 100 },
  address: { label: 'onboarding.address', kind: 'text', maxLength: 200, personal: true },
  phone: { label: 'auth.phone', kind: 'phone', maxLength: 40, personal: true },
  email: { label: 'auth.email', kind: 'email', maxLength: MAX_EMAIL_LENGTH, personal: true },
} as const satisfies Record<string, Detail>;

export type DetailName = keyof typeof CHURCH_DETAILS;
export type Details<Value = string | null> = Record<DetailName, Value>;

export const DETAIL_NAMES = Object.keys(CHURCH_DETAILS) as DetailName[];

export function mapDetails<Value>(
  valueOf: (name: DetailName, detail: Detail) => Value,
): Details<Value> {
  const entries = DETAIL_NAMES.map((name) => [name, valueOf(name, CHURCH_DETAILS[name])]);
  return Object.fromEntries(entries) as Details<Value>;
}
