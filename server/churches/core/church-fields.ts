import { toSnakeCase } from 'drizzle-orm/casing';
import { CHURCH_DETAILS, DETAIL_NAMES, mapDetails } from '#common/churches/church-details.ts';
import { ApiError } from '#server/platform/api-error.ts';
import type { Db } from '#server/platform/db/database.ts';
import { allRegions } from '#server/platform/places/places.ts';
import type { Church } from './tables/churches.ts';

const EDITABLE = [
  'name',
  'code',
  'parentId',
  ...DETAIL_NAMES,
  'foundedOn',
  'regionId',
  'timeZone',
  'currency',
] as const;
export type Editable = Pick<Church, (typeof EDITABLE)[number]>;

const PERSONAL = new Set<string>(DETAIL_NAMES.filter((name) => 'personal' in CHURCH_DETAILS[name]));

export const DEFAULT_LOCALE = { currency: 'GHS', timeZone: 'Africa/Accra' } as const;

export const NO_DETAILS = {
  ...mapDetails(() => null),
  foundedOn: null,
  regionId: null,
};

export function editableOf(church: Editable): Editable {
  return Object.fromEntries(EDITABLE.map((field) => [field, church[field]])) as Editable;
}

export function changedFields(before: Editable, after: Editable): (keyof Editable)[] {
  return EDITABLE.filter((field) => before[field] !== after[field]);
}

/** The two halves of an audit entry. */
export function describeChange(
  before: Editable,
  after: Editable,
  also: string[] = [],
): { before: object; after: object } {
  const changed = changedFields(before, after);
  const half = (church: Editable): object => ({
    name: church.name,
    ...Object.fromEntries(
      changed
        .filter((field) => !PERSONAL.has(field))
        .map((field) => [toSnakeCase(field), church[field]]),
    ),
  });
  const unshown = [...changed.filter((field) => PERSONAL.has(field)), ...also];
  return {
    before: half(before),
    after: { ...half(after), ...(unshown.length > 0 && { changed: unshown }) },
  };
}

/** A time zone's name as the engine spells it, or null if it is none. */
export function parseTimeZone(typed: string): string | null {
  // An offset such as +01:00 is accepted by the engine, and knows nothing of summer time.
  if (!/^[A-Za-z]/u.test(typed)) return null;
  try {
    return new Intl.DateTimeFormat('en', { timeZone: typed }).resolvedOptions().timeZone;
  } catch {
    return null;
  }
}

export function readTimeZone(typed: string): string {
  const timeZone = parseTimeZone(typed);
  if (timeZone === null) throw new ApiError('invalid_time_zone', { field: 'time_zone' });
  return timeZone;
}

export async function refuseUnknownRegion(db: Db, regionId: string | null): Promise<void> {
  if (regionId !== null && !(await allRegions(db)).some(({ _id }) => _id === regionId))
    throw new ApiError('invalid_request', {
      details: [{ field: 'region_id', message: 'Must be a region' }],
    });
}
