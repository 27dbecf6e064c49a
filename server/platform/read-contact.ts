import {
  getCountries,
  isValidPhoneNumber,
  parsePhoneNumberFromString,
  parsePhoneNumberWithError,
  type CountryCode,
} from 'libphonenumber-js/max';
import { parseEmail } from '#common/platform/email.ts';
import { parseGhanaMobile, parsePhone } from '#common/platform/phone.ts';
import { ApiError } from './api-error.ts';

/** A phone number as `+…`, or null if its country's numbering plan has no such number. */
export function normalizePhone(typed: string): string | null {
  // Ghana opens new ranges sooner than the library learns of them.
  const ghanaian = parseGhanaMobile(typed);
  if (ghanaian) return ghanaian;
  const abroad = parsePhone(typed);
  return abroad && isValidPhoneNumber(abroad) ? parsePhoneNumberWithError(abroad).number : null;
}

let countryOfZone: Map<string, CountryCode> | undefined;

/** A church's country, by its time zone. Undefined for a zone such as UTC. */
export function countryOf({ timeZone }: { timeZone: string }): CountryCode | undefined {
  countryOfZone ??= new Map(
    getCountries().flatMap((country) => {
      const locale: Intl.Locale & {
        timeZones?: string[];
        getTimeZones?: () => string[] | undefined;
      } = new Intl.Locale(`und-${country}`);
      // Node 24 has the method, and earlier versions the property.
      return (locale.getTimeZones?.() ?? locale.timeZones ?? []).map(
        (zone) => [zone, country] as const,
      );
    }),
  );
  return countryOfZone.get(new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone);
}

/** Any number, a landline too, as it is dialled in a church's country. Null if there is no such number. */
export function phoneIn(country: CountryCode | undefined, typed: string): string | null {
  const known = country === 'GH' || /^\W*(?:\+|00)/u.test(typed) ? normalizePhone(typed) : null;
  if (known) return known;
  const parsed = parsePhoneNumberFromString(typed, { defaultCountry: country, extract: false });
  return parsed?.isValid() ? parsed.number : null;
}

/** The numbers in a cell that may hold several, or null if any part of it is none. */
export function readPhones(country: CountryCode | undefined, cell: string): string[] | null {
  // In Germany a stroke may part a number's area code from the rest.
  const whole = phoneIn(country, cell);
  if (whole) return [whole];
  const parts = cell
    .replace(/\(\p{L}[^()]*\)/gu, '')
    .split(/:::|[/,;|&]|\b(?:or|and|oder|und|ou|et|e)\b|(?<=\d{9}) (?=[+\d]\d{8})| (?=\+)/iu)
    .filter((part) => /\S/u.test(part));
  const numbers = parts.flatMap((part) => phoneIn(country, part.trim()) ?? []);
  return numbers.length === parts.length ? [...new Set(numbers)] : null;
}

/** Whether an SMS can reach a stored number. Some countries' plans do not tell mobiles from landlines. */
export function canText(phone: string): boolean {
  if (parseGhanaMobile(phone) !== null) return true;
  const type = parsePhoneNumberFromString(phone)?.getType();
  return type === 'MOBILE' || type === 'FIXED_LINE_OR_MOBILE';
}

/** A pattern for SQL that only numbers which `canText` match, so that few are left to ask it about. */
export const SURELY_TEXTABLE = '^\\+233[25][0-9]{8}$';

export function readPhone(typed: string, field: string): string {
  const phone = normalizePhone(typed);
  if (!phone) throw new ApiError('invalid_phone', { field });
  return phone;
}

export function readEmail(typed: string, field: string): string {
  const email = parseEmail(typed);
  if (!email) throw new ApiError('invalid_email', { field });
  return email;
}
