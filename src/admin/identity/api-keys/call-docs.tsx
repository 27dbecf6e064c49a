import { ChevronRight } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { API_BASE } from '#common/platform/api/wire.ts';
import { Badge } from '#src/components/badge.tsx';
import { CodeBlock } from './code-block.tsx';
import {
  fieldsOf,
  jsonOf,
  parametersOf,
  type DocumentedCall,
  type DocumentedField,
} from './read-openapi.ts';

export function curlOf(path: string): string {
  return `curl -H "Authorization: Bearer $OFFERTORY_KEY" \\\n  "${location.origin}${API_BASE}/${path}"`;
}

/** The OpenAPI file marks code with backticks. */
function Prose({ text = '' }: { text?: string }): ReactElement {
  return (
    <span lang="en">
      {text
        .split('`')
        .map((part, index) =>
          index % 2 === 0 ? part : <code key={`${part}${String(index)}`}>{part}</code>,
        )}
    </span>
  );
}

function Fields({
  title,
  fields,
  sent,
}: {
  title: string;
  fields: DocumentedField[];
  sent?: true;
}): ReactElement | null {
  const { t } = useTranslation();
  if (fields.length === 0) return null;
  return (
    <div>
      <h3 className="mb-1 font-semibold">{title}</h3>
      <dl className="divide-y divide-line">
        {fields.map(({ name, type, required, description }) => (
          <div key={name} className="grid gap-x-4 py-1.5 wrap-anywhere md:grid-cols-3">
            <dt>
              <code>{name}</code>{' '}
              {sent && required && <Badge status="attention" label={t('access.docs.required')} />}
            </dt>
            <dd className="text-soft md:col-span-2">
              <code>{type}</code>{' '}
              {description && (
                <span className="block text-ink">
                  <Prose text={description} />
                </span>
              )}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function CallDetails({ call }: { call: DocumentedCall }): ReactElement {
  const { t } = useTranslation();
  const { 200: success, ...refusals } = call.responses ?? {};
  const answer = fieldsOf(jsonOf(success));
  return (
    <div className="flex flex-col gap-4 px-4 pb-4 text-sm">
      {call.description && (
        <p>
          <Prose text={call.description} />
        </p>
      )}
      {call.scope && <CodeBlock text={curlOf(call.path)} copyLabel={t('access.docs.copy')} />}
      <Fields title={t('access.docs.parameters')} fields={parametersOf(call)} sent />
      <Fields title={t('access.docs.body')} fields={fieldsOf(jsonOf(call.requestBody))} sent />
      {answer.length === 0 ? (
        <p>{t('access.docs.file')}</p>
      ) : (
        <Fields title={t('access.docs.answer')} fields={answer} />
      )}
      <Fields
        title={t('access.docs.errors')}
        fields={Object.entries(refusals).map(([name, { description = '' }]) => ({
          name,
          type: description.replaceAll('`', ''),
          required: false,
        }))}
      />
    </div>
  );
}

/** One call. Its fields are worked out only once it is opened. */
export function CallDocs({ call }: { call: DocumentedCall }): ReactElement {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  return (
    <details className="group" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex min-h-12 cursor-pointer items-center gap-3 px-4 py-2 text-sm -outline-offset-2 hover:bg-well">
        <ChevronRight className="size-4 shrink-0 text-soft transition-transform group-open:rotate-90" />
        <span className="min-w-0 grow">
          <code className="font-semibold wrap-anywhere">
            <span className="text-accent">{call.method}</span> {call.path}
          </code>{' '}
          <span className="block text-soft">
            <Prose text={call.summary} />
          </span>
        </span>
        {call.scope && (
          <span className="shrink-0 max-md:hidden">
            <Badge status="scope" label={t(`access.keys.scope.${call.scope}`)} />
          </span>
        )}
      </summary>
      {open && <CallDetails call={call} />}
    </details>
  );
}
