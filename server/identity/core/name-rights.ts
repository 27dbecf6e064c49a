import { LANGUAGES, type Names } from '#common/platform/languages.ts';
import { translatorFor, type WordingKey } from '#server/platform/i18n/translate.ts';
import { roles } from './tables/permissions.ts';

/** What an admin typed, which serves every language, or else the shipped words in each. */
export function namesOf(typed: string | null, shipped: string): Names {
  if (typed !== null) return { en: typed };
  return Object.fromEntries(
    LANGUAGES.map((language) => [language, translatorFor(language)(shipped as WordingKey)]),
  ) as Names;
}

type RoleRow = typeof roles.$inferSelect;

export function roleNames({ key, kind, name }: RoleRow): Names {
  return namesOf(name, kind === 'church' ? `church.role.${key}` : `access.role.${key}`);
}

export function roleDescriptions({ key, kind, description }: RoleRow): Names {
  return namesOf(
    description,
    kind === 'church' ? `church.role_text.${key}` : `access.role_text.${key}`,
  );
}
