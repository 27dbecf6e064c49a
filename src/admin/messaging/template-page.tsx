import type { TFunction } from 'i18next';
import { RotateCcw } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useParams } from 'react-router-dom';
import {
  editTemplate,
  getTemplate,
  resetTemplate,
  type Template,
  type TemplateKey,
  type TemplateTexts,
} from '#common/messaging/api/templates.ts';
import { blankOf, MAX_WORDING_LENGTH, wordingProblem } from '#common/messaging/wording.ts';
import { LANGUAGES, pickLanguage, type Language } from '#common/platform/languages.ts';
import { Button } from '#src/components/button.tsx';
import { ChoiceField } from '#src/components/choice-field.tsx';
import { Confirm } from '#src/components/confirm.tsx';
import { Facts } from '#src/components/facts.tsx';
import { Form } from '#src/components/form.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { TextArea } from '#src/components/text-area.tsx';
import { RefusalPage } from '#src/features/identity/gates/gate-pages.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { runMutation, useReportFailure } from '#src/lib/run-mutation.ts';
import { useForm, type FormState } from '#src/lib/use-form.ts';
import { useUrlState } from '#src/lib/use-url-state.ts';
import { requiredProblem } from '#src/lib/validate-fields.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { languageName } from '#src/staff/format.ts';
import { InnerPage } from '#src/staff/inner-page.tsx';
import { useSaved } from '#src/staff/mutation-feedback.ts';
import { Panel } from '#src/staff/panel.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useCan } from '#src/staff/use-can.ts';
import { LivePreview } from './template-preview.tsx';

type Part = Template['parts'][number];
type BlankName = keyof (typeof import('#locales/en/messaging/outreach.admin.json'))['blank'];

function problemOf(t: TFunction, part: Part, text: string): string | false {
  const problem = wordingProblem(text, part);
  return (
    requiredProblem(t, text) ||
    (problem !== undefined && `${t(`errors.${problem.code}`)} ${problem.blank}`)
  );
}

function hintOf(t: TFunction, { blanks }: Part): string | undefined {
  return blanks.length === 0
    ? undefined
    : t('outreach.wording.blanks', { list: blanks.map(blankOf).join(' ') });
}

function BlankMeanings({ parts }: { parts: Part[] }): ReactElement {
  const { t } = useTranslation();
  const names = [...new Set(parts.flatMap(({ blanks }) => blanks))] as BlankName[];
  return (
    <Panel title={t('outreach.wording.meanings')}>
      <Facts rows={names.map((name) => [blankOf(name), t(`outreach.blank.${name}`)])} />
    </Panel>
  );
}

interface EditorProps {
  template: Template;
  onLanguage: (language: Language) => void;
}

function Editor({ template, onLanguage }: EditorProps): ReactElement {
  const { t } = useTranslation();
  const report = useReportFailure();
  const saved = useSaved();
  const mayChange = useCan()('Message:CanUpdate');
  const [opened, setOpened] = useState(template);
  const [asking, setAsking] = useState<'reset' | Language>();
  const { _id: key, language, parts, version } = opened;
  const params = { key, language };
  const form: FormState<TemplateTexts> = useForm<TemplateTexts>(
    Object.fromEntries(parts.map(({ name, text }) => [name, text])),
    {
      check: (texts) =>
        Object.fromEntries(
          parts.map((part) => [part.name, problemOf(t, part, texts[part.name] ?? '')]),
        ),
      send: (texts) => runMutation({ call: editTemplate, params, body: { texts, version } }, adopt),
    },
  );
  function adopt(stored: Template): void {
    setOpened(stored);
    for (const { name, text } of stored.parts) form.field(name).onChange(text);
    saved();
  }
  const typed = ({ name }: Part): string => form.values[name] ?? '';
  const unsaved = parts.some((part) => typed(part) !== part.text);
  const fields = parts.map((part) => (
    <TextArea
      key={part.name}
      {...form.field(part.name)}
      problem={problemOf(t, part, typed(part)) || undefined}
      label={t(`outreach.part.${part.name}`)}
      hint={hintOf(t, part)}
      lang={language}
      rows={['sms', 'text', 'footnote'].includes(part.name) ? 3 : 1}
      style={{ fieldSizing: 'content' }}
      maxLength={MAX_WORDING_LENGTH}
      readOnly={!mayChange}
    />
  ));
  const close = (): void => setAsking(undefined);
  return (
    <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,36rem)_minmax(0,30rem)]">
      <div className="flex flex-col gap-4">
        <ChoiceField
          legend={t('settings.language')}
          value={language}
          choices={choicesOf(LANGUAGES, languageName)}
          onChange={unsaved ? setAsking : onLanguage}
        />
        {mayChange ? (
          <Form {...form.frame} action={t('account.save')}>
            {fields}
          </Form>
        ) : (
          fields
        )}
        {mayChange &&
          parts.some(
            (part) => typed(part) !== part.default_text || part.text !== part.default_text,
          ) && (
            <Button look="quiet" icon={RotateCcw} onClick={() => setAsking('reset')}>
              {t('outreach.wording.reset')}
            </Button>
          )}
      </div>
      <div className="flex min-w-0 flex-col gap-4">
        <LivePreview
          template={opened}
          texts={parts.some((part) => problemOf(t, part, typed(part))) ? null : form.values}
        />
        <BlankMeanings parts={parts} />
      </div>
      {asking === 'reset' ? (
        <Confirm
          title={t('outreach.wording.reset')}
          text={t('outreach.wording.reset_text', { language: languageName(language) })}
          action={t('outreach.wording.reset')}
          onConfirm={() => report(runMutation({ call: resetTemplate, params }, adopt))}
          onClose={close}
        />
      ) : (
        asking && (
          <Confirm
            title={t('outreach.wording.unsaved')}
            text={t('outreach.wording.unsaved_text')}
            action={t('outreach.wording.discard')}
            onConfirm={() => {
              form.discard();
              onLanguage(asking);
            }}
            onClose={close}
          />
        )
      )}
    </div>
  );
}

export function TemplatePage(): ReactElement {
  const { t } = useTranslation();
  const key = (useParams().key ?? '') as TemplateKey;
  const [address, setAddress] = useUrlState<{ language: string }>({
    language: currentLanguage(),
  });
  const language = pickLanguage([address.language]);
  const query = useStaffQuery({ call: getTemplate, params: { key, language } });
  const section = t('outreach.wording.title');
  if (query.failure?.code === 'invalid_request') return <RefusalPage kind="not_found" />;
  return (
    <InnerPage
      title={t(`outreach.template.${key}`, { defaultValue: section })}
      up={{ to: '/admin/messages/templates', label: section }}
    >
      <Loaded query={query}>
        {(template) => (
          <Editor
            key={`${key} ${language}`}
            template={template}
            onLanguage={(chosen) => setAddress({ language: chosen })}
          />
        )}
      </Loaded>
    </InnerPage>
  );
}
