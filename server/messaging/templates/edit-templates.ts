import { and, eq } from 'drizzle-orm';
import {
  TEMPLATE_KEYS,
  type Template,
  type TemplateKey,
  type TemplatePreview,
  type TemplateTexts,
} from '#common/messaging/api/templates.ts';
import { measureSms, toSmsText } from '#common/messaging/sms.ts';
import { wordingProblem } from '#common/messaging/wording.ts';
import { dayIn } from '#common/platform/days.ts';
import { ERRORS } from '#common/platform/errors.ts';
import { LANGUAGES, type Language } from '#common/platform/languages.ts';
import { ApiError } from '#server/platform/api-error.ts';
import { auditStaff } from '#server/platform/audit/record-audit.ts';
import { inTransaction, type LocalContext } from '#server/platform/context.ts';
import { lockKey, type Db } from '#server/platform/db/database.ts';
import { noteOwnChange } from '#server/platform/db/remember.ts';
import { defaultWording, translatorFor, type WordingKey } from '#server/platform/i18n/translate.ts';
import { readSetting } from '#server/platform/installation/settings.ts';
import { assertVersion, versionOf } from '#server/platform/lists/versions.ts';
import { publishChange } from '#server/platform/live/announce.ts';
import type { SignedInCaller } from '#server/platform/principal.ts';
import { readEdits } from '../core/edited-wording.ts';
import { editedWordings } from '../core/tables/messages.ts';
import { CATALOGUE } from './catalogue.ts';

type EditRow = typeof editedWordings.$inferSelect;
interface Which {
  key: TemplateKey;
  language: Language;
}

function textsOf(parts: Template['parts']): TemplateTexts {
  return Object.fromEntries(parts.map(({ name, text }) => [name, text]));
}

function describe(edits: EditRow[], { key: _id, language }: Which): Template {
  const { parts: entries } = CATALOGUE[_id];
  const own = edits.filter((edit) => entries.some(({ key }) => key === edit.key));
  const parts = entries.map(({ key, ...rules }) => {
    const shipped = defaultWording(language, key);
    const edited = own.find((edit) => edit.key === key && edit.language === language);
    return { ...rules, text: edited?.text ?? shipped, default_text: shipped };
  });
  return {
    _id,
    language,
    parts,
    edited_languages: LANGUAGES.filter((each) => own.some((edit) => edit.language === each)),
    version: versionOf(textsOf(parts)),
  };
}

export async function readTemplates(db: Db, language: Language): Promise<Template[]> {
  const edits = await db.select().from(editedWordings);
  return TEMPLATE_KEYS.map((key) => describe(edits, { key, language }));
}

export async function readTemplate(db: Db, which: Which): Promise<Template> {
  return describe(await db.select().from(editedWordings), which);
}

/** The texts by the keys of the wording that they replace, once their blanks are found in order. */
function checked(template: TemplateKey, texts: TemplateTexts): { key: WordingKey; text: string }[] {
  return Object.entries(texts).map(([name, text]) => {
    const field = `texts.${name}`;
    const part = CATALOGUE[template].parts.find((each) => each.name === name);
    if (!part)
      throw new ApiError('invalid_request', {
        details: [{ field, message: 'Is not a part of this message' }],
      });
    const problem = wordingProblem(text, part);
    if (!problem) return { key: part.key, text };
    const message = `${ERRORS[problem.code].message} (${problem.blank})`;
    throw new ApiError(problem.code, { details: [{ field, message }] });
  });
}

/** Only what differs from the shipped text is stored, so the rest follows new versions. `null` resets it. */
export function saveTemplate(
  ctx: LocalContext,
  which: Which,
  change: { texts: TemplateTexts; version: string } | null,
  caller: SignedInCaller,
): Promise<Template> {
  const { key: template, language } = which;
  return inTransaction(ctx, async (tx) => {
    await lockKey(tx.db, `template:${template}:${language}`);
    const before = await readTemplate(tx.db, which);
    if (change) assertVersion(change.version, textsOf(before.parts));
    const texts =
      change?.texts ?? textsOf(before.parts.map((part) => ({ ...part, text: part.default_text })));
    for (const { key, text } of checked(template, texts)) {
      await tx.db
        .delete(editedWordings)
        .where(and(eq(editedWordings.language, language), eq(editedWordings.key, key)));
      if (text !== defaultWording(language, key))
        await tx.db.insert(editedWordings).values({ language, key, text });
    }
    noteOwnChange();
    const after = await readTemplate(tx.db, which);
    if (after.version === before.version) return after;
    const name = translatorFor('en')(`outreach.template.${template}`);
    await auditStaff(tx, caller, {
      action: change ? 'template.changed' : 'template.reset',
      subjectId: template,
      before: { name, language, ...textsOf(before.parts) },
      after: { name, language, ...textsOf(after.parts) },
    });
    await publishChange(tx, 'church', 'admins');
    return after;
  });
}

export async function previewWording(
  { db, config, clock }: LocalContext,
  { key, language }: Which,
  texts: TemplateTexts,
): Promise<TemplatePreview> {
  const edits = await readEdits(db, language);
  for (const draft of checked(key, texts)) edits[draft.key] = draft.text;
  const { sms, mail } = CATALOGUE[key].compose(translatorFor(language, edits), {
    name: (await readSetting(db, 'branding')).name,
    publicUrl: config.publicUrl,
    day: dayIn(clock.now(), 'UTC'),
  });
  const text = sms && toSmsText(sms);
  return { sms: text === null ? null : { text, pages: measureSms(text).pages }, mail };
}
