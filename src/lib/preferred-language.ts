import { pickLanguage, type Language } from '#common/platform/languages.ts';
import { readStored } from './web-storage.ts';

/** The one that was chosen on this device, else the browser's. */
export function preferredLanguage(): Language {
  return pickLanguage([String(readStored('local', 'language')), ...navigator.languages]);
}
