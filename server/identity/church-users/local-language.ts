import { LANGUAGES, type Language } from '#common/platform/languages.ts';

const CITIES: Partial<Record<Language, string[]>> = {
  de: ['Berlin', 'Busingen', 'Vaduz', 'Vienna', 'Zurich'],
  fr: [
    'Abidjan',
    'Bamako',
    'Bangui',
    'Brazzaville',
    'Conakry',
    'Dakar',
    'Douala',
    'Kinshasa',
    'Libreville',
    'Lome',
    'Lubumbashi',
    'Ndjamena',
    'Niamey',
    'Ouagadougou',
    'Paris',
    'Porto-Novo',
  ],
  pt: [
    'Azores',
    'Bissau',
    'Cape_Verde',
    'Lisbon',
    'Luanda',
    'Madeira',
    'Maputo',
    'Sao_Paulo',
    'Sao_Tome',
  ],
};

/** The language of the place that a time zone is named for, where that is not English. */
export function localLanguage(timeZone: string): Language | undefined {
  const city = timeZone.slice(timeZone.lastIndexOf('/') + 1);
  return LANGUAGES.find((language) => CITIES[language]?.includes(city));
}
