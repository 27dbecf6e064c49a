import { parsePhoneNumberFromString } from 'libphonenumber-js';
import { API_BASE } from '#common/platform/api/wire.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { normalizePhone, readEmail } from '#server/platform/read-contact.ts';
import type { CleanFile } from '#server/platform/uploads/clean-upload.ts';
import { deleteUpload, storeUpload } from '#server/platform/uploads/upload-store.ts';
import type { Church } from './tables/churches.ts';

export type Contacts = Pick<Church, 'town' | 'address' | 'phone' | 'email'>;

/** An office may have a landline, which no other number of ours may be. */
export function parseOfficePhone(typed: string): string | null {
  const number = normalizePhone(typed) ?? parsePhoneNumberFromString(typed, 'GH');
  if (typeof number === 'string') return number;
  return number?.isValid() ? number.number : null;
}

function readOfficePhone(typed: string): string {
  const number = parseOfficePhone(typed);
  if (number === null) throw new ApiError('invalid_phone', { field: 'phone' });
  return number;
}

/** The contacts as they are, with those that were sent checked and put in. */
export function changeContacts(before: Contacts, sent: Partial<Contacts>): Contacts {
  const read = (name: keyof Contacts, check = (typed: string): string => typed): string | null => {
    const typed = sent[name];
    if (typed === undefined) return before[name];
    return typed ? check(typed) : null;
  };
  return {
    town: read('town'),
    address: read('address'),
    phone: read('phone', readOfficePhone),
    email: read('email', (typed) => readEmail(typed, 'email')),
  };
}

export function showContacts({
  town,
  address,
  phone,
  email,
  logoId,
}: Contacts & Pick<Church, 'logoId'>): Contacts & { logo_url: string | null } {
  return { town, address, phone, email, logo_url: logoId && `${API_BASE}/logos/${logoId}` };
}

/** Gives the id of the logo that holds from now on. */
export async function changeLogo(
  tx: LocalContext,
  logoId: string | null,
  logo: CleanFile | undefined,
  remove = false,
): Promise<string | null> {
  if (!logo && !remove) return logoId;
  await deleteUpload(tx.db, logoId);
  return logo ? storeUpload(tx, logo) : null;
}
