import { useState, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { ContentTexts } from '#common/console/api/content.ts';
import {
  isPost,
  MAX_BODY_LENGTH,
  MAX_TITLE_LENGTH,
  type ContentKind,
} from '#common/messaging/outreach.ts';
import { LANGUAGES, type Language } from '#common/platform/languages.ts';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Form } from '#src/components/form.tsx';
import { RichText } from '#src/components/rich-text.tsx';
import { TextArea } from '#src/components/text-area.tsx';
import { TextField } from '#src/components/text-field.tsx';
import { useForm } from '#src/lib/use-form.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import type { Failure } from '#src/offline/exchange.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { languageName } from '#src/staff/format.ts';
import { Panel } from '#src/staff/panel.tsx';
import { formOfKind } from './kinds.ts';

const FIELDS = ['title', 'body'] as const;

/** Named as the API names them, so that a refusal shows at its field. */
type Values = Record<`texts.${Language}.${(typeof FIELDS)[number]}`, string>;

function valuesOf(texts?: ContentTexts): Values {
  const entries = LANGUAGES.flatMap((language) =>
    FIELDS.map((field) => [`texts.${language}.${field}`, texts?.[language]?.[field] ?? '']),
  );
  return Object.fromEntries(entries) as Values;
}

function wordsIn(values: Values, language: Language): ContentTexts['en'] {
  return {
    title: values[`texts.${language}.title`].trim(),
    body: values[`texts.${language}.body`].trim(),
  };
}

/** English is always needed. Another language is, once either of its fields has been begun. */
function languagesBegun(values: Values): Language[] {
  return LANGUAGES.filter(
    (language) => language === 'en' || Object.values(wordsIn(values, language)).some(Boolean),
  );
}

/** What the panels beside the editor may know of it. */
export interface Editing {
  unsaved: boolean;
  /** Saves what is typed, and says whether all of it is then saved. */
  save: () => Promise<boolean>;
}

interface TextsEditorProps {
  kind: ContentKind;
  texts?: ContentTexts;
  action: string;
  /** Left out for someone who may only read. */
  onSave?: (texts: ContentTexts, draftId: string) => Promise<Failure | undefined>;
  /** Stands above the preview. */
  children?: (editing: Editing) => ReactNode;
}

export function TextsEditor({
  kind,
  texts,
  action,
  onSave,
  children,
}: TextsEditorProps): ReactElement {
  const { t } = useTranslation();
  const [language, setLanguage] = useState<Language>('en');
  const form = useForm(valuesOf(texts), {
    check(values) {
      const unfinished = languagesBegun(values).find(
        (each) => !Object.values(wordsIn(values, each)).every(Boolean),
      );
      if (!unfinished) return {};
      setLanguage(unfinished);
      const names = FIELDS.map((field) => `texts.${unfinished}.${field}` as const);
      return Object.fromEntries(names.map((name) => [name, requiredProblem(t, values[name])]));
    },
    send: async (values, draftId) =>
      onSave?.(
        Object.fromEntries(
          languagesBegun(values).map((each) => [each, wordsIn(values, each)]),
        ) as ContentTexts,
        draftId,
      ),
  });
  const shown = languagesBegun(form.values).includes(language) ? language : 'en';
  const { title, body } = wordsIn(form.values, shown);
  const shared = { lang: language, readOnly: !onSave };
  const fields = (
    <>
      <ChoiceField
        legend={t('settings.language')}
        value={language}
        choices={choicesOf(LANGUAGES, languageName)}
        onChange={setLanguage}
      />
      <TextField
        {...form.field(`texts.${language}.title`)}
        {...shared}
        label={t(`outreach.content.title.${formOfKind(kind)}`)}
        hint={language === 'en' ? undefined : t('outreach.content.fallback')}
        maxLength={MAX_TITLE_LENGTH}
      />
      <TextArea
        {...form.field(`texts.${language}.body`)}
        {...shared}
        label={t(`outreach.content.body.${formOfKind(kind)}`)}
        hint={t('outreach.content.markup')}
        rows={isPost(kind) ? 14 : 7}
        maxLength={MAX_BODY_LENGTH}
      />
    </>
  );
  return (
    <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,42rem)_minmax(0,26rem)]">
      {onSave ? (
        <Form {...form.frame} action={action}>
          {fields}
        </Form>
      ) : (
        <div className="flex flex-col gap-4">{fields}</div>
      )}
      <div className="flex min-w-0 flex-col gap-4">
        {children?.({ unsaved: form.unsaved, save: async () => !form.unsaved || form.submit() })}
        {(title || body) && (
          <Panel title={t('outreach.preview')}>
            <div lang={shown} className="flex flex-col gap-3">
              <p className="text-xl font-bold">{title}</p>
              <RichText text={body} />
            </div>
          </Panel>
        )}
      </div>
    </div>
  );
}
