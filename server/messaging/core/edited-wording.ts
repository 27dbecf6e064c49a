import { eq } from 'drizzle-orm';
import type { Language } from '#common/platform/languages.ts';
import type { Db } from '#server/platform/db/database.ts';
import { statement } from '#server/platform/db/statement.ts';
import {
  translatorFor,
  type Translate,
  type WordingEdits,
} from '#server/platform/i18n/translate.ts';
import { editedWordings } from './tables/messages.ts';

const readRows = statement(['language'], (db, { language }) =>
  db.select().from(editedWordings).where(eq(editedWordings.language, language)),
);

export async function readEdits(db: Db, language: Language): Promise<WordingEdits> {
  const rows = await readRows(db, { language });
  return Object.fromEntries(rows.map(({ key, text }) => [key, text]));
}

/** For mail and SMS. It is read for each message, so an edit holds at once in every process. */
export async function wordingFor(db: Db, language: Language): Promise<Translate> {
  return translatorFor(language, await readEdits(db, language));
}
