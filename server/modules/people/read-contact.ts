import { isValidPhoneNumber, parsePhoneNumberWithError } from 'libphonenumber-js/max';
import { parseEmail } from '#common/email.ts';
import { parseGhanaMobile, parsePhone } from '#common/phone.ts';
import { ApiError } from '../../api-error.ts';

/** A phone number as `+…`, or a refusal that names the field. */
export function readPhone(typed: string, field: string): string {
  // Ghana opens new ranges sooner than the library learns of them.
  const ghanaian = parseGhanaMobile(typed);
  if (ghanaian) return ghanaian;
  const abroad = parsePhone(typed);
  if (!abroad || !isValidPhoneNumber(abroad)) throw new ApiError('invalid_phone', { field });
  return parsePhoneNumberWithError(abroad).number;
}

export function readEmail(typed: string, field: string): string {
  const email = parseEmail(typed);
  if (!email) throw new ApiError('invalid_email', { field });
  return email;
}
