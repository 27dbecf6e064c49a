import { parsePhoneNumberFromString } from 'libphonenumber-js';
import { mapDetails, type Details } from '#common/churches/church-details.ts';
import { API_BASE } from '#common/platform/api/wire.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { LocalContext } from '#server/platform/context.ts';
import { normalizePhone, readEmail } from '#server/platform/read-contact.ts';
import type { CleanFile } from '#server/platform/uploads/clean-upload.ts';
import { deleteUpload, storeUpload } from '#server/platform/uploads/upload-store.ts';
import type { Church } from './tables/churches.ts';

/** An office may have a landline, which no other number of ours may be. */
export function parseOfficePhone(typed: string): string | null {
  const number = normalizePhone(typed) ?? parsePhoneNumberFromString(typed, 'GH');
  if (typeof number === 'string') return number;
  return number?.isValid() ? number.number : null;
}

function readOfficePhone(typed: string, field: string): string {
  const number = parseOfficePhone(typed);
  if (number === null) throw new ApiError('invalid_phone', { field });
  return number;
}

const READERS = {
  text: (typed: string): string => typed,
  phone: readOfficePhone,
  email: readEmail,
};

/** The details as they are, with those that were sent checked and put in. */
export function changeContacts(before: Details, sent: Partial<Details>): Details {
  return mapDetails((name, { kind }) => {
    const typed = sent[name];
    if (typed === undefined) return before[name];
    return typed ? READERS[kind](typed, name) : null;
  });
}

export function showContacts(
  church: Details & Pick<Church, 'logoId'>,
): Details & { logo_url: string | null } {
  const { logoId } = church;
  return {
    ...mapDetails((name) => church[name]),
    logo_url: logoId && `${API_BASE}/logos/${logoId}`,
  };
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
