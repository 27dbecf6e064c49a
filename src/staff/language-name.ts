import type { Language } from '#common/platform/languages.ts';
import { currentLanguage } from '#src/lib/i18n.ts';

/** In the language of the screen, as a label: `Französisch`, `Allemand`. */
export function languageName(language: Language): string {
  const name =
    new Intl.DisplayNames(currentLanguage(), { type: 'language' }).of(language) ?? language;
  return name.charAt(0).toUpperCase() + name.slice(1);
}
