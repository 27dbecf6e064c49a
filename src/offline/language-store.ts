import { get, set } from 'idb-keyval';
import { isLanguage, type Language } from '#common/platform/languages.ts';

// The service worker has no localStorage, and must know which language to keep for offline use.
const KEY = 'language';

export async function readStoredLanguage(): Promise<Language | undefined> {
  const stored: unknown = await get(KEY).catch(() => undefined);
  return isLanguage(stored) ? stored : undefined;
}

export async function storeLanguage(language: Language): Promise<void> {
  try {
    await set(KEY, language);
  } catch {
    // Without IndexedDB there is no offline use to prepare for.
  }
}
