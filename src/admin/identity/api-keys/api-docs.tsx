import { SearchX } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Call } from '#common/platform/api/call.ts';
import { API_BASE } from '#common/platform/api/wire.ts';
import { groupBy } from '#common/platform/group-by.ts';
import { Hero } from '#src/components/hero.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { SearchField } from '#src/components/search-field.tsx';
import { SelectField } from '#src/components/select-field.tsx';
import { api, callApi, deviceFirst, type Cached } from '#src/lib/api.ts';
import { ON_EACH_VISIT, useQueryState, type QueryState } from '#src/lib/use-query-state.ts';
import { useUrlState } from '#src/lib/use-url-state.ts';
import { GUEST } from '#src/offline/current-session.ts';
import { urlOf } from '#src/offline/exchange.ts';
import type { ApiRequest, RequestOptions } from '#src/offline/request.ts';
import { Panel } from '#src/staff/panel.tsx';
import { CallDocs, curlOf } from './call-docs.tsx';
import { CodeBlock } from './code-block.tsx';
import { callsOf, matchesCall, type OpenApi } from './read-openapi.ts';

/** The one call that has no definition, since it is made from all the others. */
const OPENAPI = { call: { method: 'GET', path: 'openapi.json' } } as ApiRequest<Call>;
/** The file is large, and the server makes it when first asked, so it gets a download's time limit. */
const AS_DOWNLOAD: RequestOptions = { owner: GUEST, download: (response) => response.json() };

const { useOpenApiQuery } = api.injectEndpoints({
  endpoints: (build) => ({
    openApi: build.query<Cached<unknown>, void>({
      queryFn: (_none, queryApi) =>
        deviceFirst(urlOf(OPENAPI), GUEST, queryApi, () => callApi(OPENAPI, AS_DOWNLOAD)),
    }),
  }),
});

const NOTES = ['churches', 'lists', 'money', 'errors'] as const;

function Calls({ file }: { file: OpenApi }): ReactElement {
  const { t } = useTranslation();
  const [{ q, calls }, change] = useUrlState({ q: '', calls: 'keys' });
  const all = useMemo(() => callsOf(file), [file]);
  const found = all.filter(
    (call) => (calls === 'all' || call.scope !== undefined) && matchesCall(call, q),
  );
  const choices = [
    { value: 'keys', label: t('access.docs.for_keys') },
    { value: 'all', label: t('access.docs.all_calls') },
  ];
  return (
    <>
      <div className="flex flex-wrap items-end gap-2">
        <SearchField
          label={t('access.docs.search')}
          value={q}
          onChange={(typed) => change({ q: typed })}
        />
        <SelectField
          label={t('access.docs.show')}
          choices={choices}
          value={calls}
          onChange={(chosen) => change({ calls: chosen })}
        />
      </div>
      {found.length === 0 && (
        <Hero icon={SearchX} title={t('history.none_found')} text={t('history.none_found_text')} />
      )}
      {[...groupBy(found, (call) => call.tag)].map(([tag, tagged]) => (
        <section key={tag}>
          <h2 lang="en" className="mb-1.5 text-sm font-semibold">
            {tag}
          </h2>
          <div className="card divide-y divide-line overflow-hidden">
            {tagged.map((call) => (
              <CallDocs key={call.method + call.path} call={call} />
            ))}
          </div>
        </section>
      ))}
    </>
  );
}

/** The API's manual, drawn from this installation's own OpenAPI file. */
export function ApiDocs(): ReactElement {
  const { t } = useTranslation();
  const query: QueryState<unknown> = useQueryState(useOpenApiQuery(undefined, ON_EACH_VISIT));
  return (
    <>
      <Panel title={t('access.docs.start')}>
        <p className="text-sm">{t('access.docs.bearer')}</p>
        <CodeBlock
          text={curlOf('admin/transactions?status=success&limit=100')}
          copyLabel={t('access.docs.copy')}
        />
        <ul className="flex list-disc flex-col gap-1 pl-5 text-sm">
          {NOTES.map((note) => (
            <li key={note}>{t(`access.docs.note.${note}`)}</li>
          ))}
        </ul>
        <a
          href={`${API_BASE}/openapi.json`}
          download
          className="self-start text-sm font-semibold text-accent underline"
        >
          {t('access.docs.download')}
        </a>
      </Panel>
      <Loaded query={query as QueryState<OpenApi>}>{(file) => <Calls file={file} />}</Loaded>
    </>
  );
}
