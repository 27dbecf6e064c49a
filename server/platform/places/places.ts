import { asc } from 'drizzle-orm';
import { getCountries, getCountryCallingCode } from 'libphonenumber-js/max';
import type { Country, Region } from '#common/platform/api/places.ts';
import type { Language } from '#common/platform/languages.ts';
import type { LocalContext } from '../context.ts';
import type { Db } from '../db/database.ts';
import { regions } from './tables.ts';

const GHANA_REGIONS = [
  'Ahafo',
  'Ashanti',
  'Bono',
  'Bono East',
  'Central',
  'Eastern',
  'Greater Accra',
  'North East',
  'Northern',
  'Oti',
  'Savannah',
  'Upper East',
  'Upper West',
  'Volta',
  'Western',
  'Western North',
];

/** Every installation has these, demo or not. */
export async function seedRegions({ db, ids }: LocalContext): Promise<void> {
  const rows = GHANA_REGIONS.map((name) => ({ id: ids.uuid(), country: 'GH', name }));
  await db.insert(regions).values(rows).onConflictDoNothing();
}

export function allRegions(db: Db): Promise<Region[]> {
  return db
    .select({ _id: regions.id, name: regions.name, country: regions.country })
    .from(regions)
    .orderBy(asc(regions.name));
}

const byLanguage = new Map<Language, Country[]>();

/** Every country and territory with a calling code, by its name in a language. */
export function allCountries(language: Language): Country[] {
  const known = byLanguage.get(language);
  if (known) return known;
  const names = new Intl.DisplayNames(language === 'pt' ? 'pt-PT' : language, { type: 'region' });
  const countries = getCountries()
    .map((code) => ({
      _id: code,
      name: names.of(code) ?? code,
      calling_code: `+${getCountryCallingCode(code)}`,
    }))
    .sort((a, b) => a.name.localeCompare(b.name, language));
  byLanguage.set(language, countries);
  return countries;
}
