export const LANGUAGES = ['en', 'de', 'fr', 'pt'] as const;
export type Language = (typeof LANGUAGES)[number];

export const LANGUAGE_COOKIE = { name: 'language', maxAge: 365 * 24 * 60 * 60 };

/** A name in English, and in whichever other languages someone has given it. */
export type Names = { en: string } & Partial<Record<Language, string>>;

export function isLanguage(value: unknown): value is Language {
  return LANGUAGES.some((language) => language === value);
}

/** The first language we speak among tags such as `pt-BR` or `de;q=0.8`, else English. */
export function pickLanguage(tags: readonly string[]): Language {
  return tags.map((tag) => tag.trim().slice(0, 2).toLowerCase()).find(isLanguage) ?? 'en';
}

export function nameIn(names: Names, language: string): string {
  return (isLanguage(language) ? names[language] : undefined) ?? names.en;
}
