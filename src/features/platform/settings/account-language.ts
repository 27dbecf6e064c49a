import type { User } from '#common/identity/api/user.ts';
import { pickLanguage, type Language } from '#common/platform/languages.ts';
import { chooseLanguage, currentLanguage, showLanguage } from '#src/lib/i18n.ts';
import { readStored, writeStored } from '#src/lib/web-storage.ts';
import { session } from '#src/offline/current-session.ts';

/** Set while the language that the device remembers is a signed-in user's. */
const OF_USER = 'language-of-user';
/** An account is English until told otherwise, so the device notes who asked for English. */
const CHOSE_ENGLISH = 'chose-english';

function markOf({ _id }: User): string {
  return _id.slice(-6);
}

function readChoosers(): string[] {
  return (readStored('local', CHOSE_ENGLISH) as string[] | null) ?? [];
}

/** Rejects if the language is not on the device and there is no network. */
export async function chooseOwnLanguage(language: Language): Promise<void> {
  const user = session.get()?.user;
  await chooseLanguage(language);
  writeStored('local', OF_USER, user ? true : null);
  if (user && language === 'en')
    writeStored('local', CHOSE_ENGLISH, [...new Set([...readChoosers(), markOf(user)])]);
}

/** Goes back to the browser's language, if the one in use was that of a user who has left. */
export async function leaveUsersLanguage(): Promise<void> {
  if (!readStored('local', OF_USER)) return;
  writeStored('local', 'language', null);
  const language = pickLanguage(navigator.languages);
  if (language !== currentLanguage()) await showLanguage(language);
  writeStored('local', OF_USER, null);
}

/** At sign-in. One who has never chosen goes on in the language that they signed in with. */
export async function takeUsersLanguage(user: User): Promise<void> {
  if (user.language !== 'en' || readChoosers().includes(markOf(user)))
    await chooseLanguage(user.language);
  else await leaveUsersLanguage();
  writeStored('local', OF_USER, true);
}
