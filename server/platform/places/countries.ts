import { getCountries, getCountryCallingCode } from 'libphonenumber-js/max';
import type { Country } from '#common/platform/api/places.ts';
import type { Language } from '#common/platform/languages.ts';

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
