import { sql } from 'drizzle-orm';
import type { Language } from '#common/platform/languages.ts';
import type { Db } from '#server/platform/db/database.ts';
import { lookup } from '#server/platform/db/lookup.ts';
import { remembered } from '#server/platform/db/remember.ts';
import {
  translatorFor,
  type Translate,
  type WordingEdits,
} from '#server/platform/i18n/translate.ts';
import { editedWordings } from './tables/messages.ts';

const readRows = lookup(
  { language: 'text' },
  { key: editedWordings.key, text: editedWordings.text },
  ({ language }) => sql`from ${editedWordings} where ${editedWordings.language} = ${language}`,
);

export async function readEdits(db: Db, language: Language): Promise<WordingEdits> {
  const rows = await readRows(db, { language });
  return Object.fromEntries(rows.map(({ key, text }) => [key, text]));
}

/** For mail and SMS. */
export function wordingFor(db: Db, language: Language): Promise<Translate> {
  return remembered(db, `wording ${language}`, async (from) =>
    translatorFor(language, await readEdits(from, language)),
  );
}
