import { isValidPhoneNumber, parsePhoneNumberWithError } from 'libphonenumber-js/max';
import { parseEmail } from '#common/email.ts';
import { parseGhanaMobile, parsePhone } from '#common/phone.ts';
import { ApiError } from '../../api-error.ts';

/** A phone number as `+…`, or null if its country's numbering plan has no such number. */
export function normalizePhone(typed: string): string | null {
  // Ghana opens new ranges sooner than the library learns of them.
  const ghanaian = parseGhanaMobile(typed);
  if (ghanaian) return ghanaian;
  const abroad = parsePhone(typed);
  return abroad && isValidPhoneNumber(abroad) ? parsePhoneNumberWithError(abroad).number : null;
}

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
