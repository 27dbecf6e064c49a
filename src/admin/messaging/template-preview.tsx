import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import {
  previewTemplate,
  type Template,
  type TemplatePreview,
  type TemplateTexts,
} from '#common/messaging/api/templates.ts';
import { Facts } from '#src/components/facts.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Panel } from '#src/staff/panel.tsx';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { useDebounced } from '#src/staff/use-debounced.ts';
import { SmsBubble } from './broadcast-parts.tsx';

function MailCard({ mail }: Pick<TemplatePreview, 'mail'>): ReactElement {
  return (
    <div className="overflow-hidden rounded-xl border border-line">
      <p className="bg-well px-4 py-2 text-sm font-semibold">{mail.subject}</p>
      <div className="flex flex-col gap-3 p-4">
        <p className="text-xl font-bold">{mail.heading}</p>
        <p className="whitespace-pre-line">{mail.intro}</p>
        {mail.code && <p className="text-3xl font-bold tracking-widest">{mail.code}</p>}
        <Facts rows={(mail.rows ?? []).map(([label = '', value]) => [label, value])} />
        {mail.action && (
          <p className="self-start rounded-xl bg-accent px-5 py-3 font-semibold text-on-accent">
            {mail.action.label}
          </p>
        )}
        {mail.footnote && <p className="text-sm text-soft">{mail.footnote}</p>}
      </div>
    </div>
  );
}

interface LivePreviewProps {
  template: Template;
  /** Null while one of them has a problem. The last good preview then stays. */
  texts: TemplateTexts | null;
}

/** The server puts it together as it would a real message. */
export function LivePreview({
  template: { _id: key, language },
  texts,
}: LivePreviewProps): ReactElement {
  const { t } = useTranslation();
  const settled = JSON.parse(useDebounced(JSON.stringify(texts))) as LivePreviewProps['texts'];
  const query = useStaffQuery(
    settled && { call: previewTemplate, params: { key, language }, body: { texts: settled } },
  );
  const [shown, setShown] = useState(query.data);
  if (query.data && query.data !== shown) setShown(query.data);
  return (
    <Panel title={t('outreach.preview')}>
      <Loaded query={{ ...query, data: shown }}>
        {({ sms, mail }) => (
          <>
            {sms && (
              <>
                <h3 className="text-sm text-soft">
                  {t('outreach.wording.sms_size', { pages: sms.pages })}
                </h3>
                <div lang={language}>
                  <SmsBubble text={sms.text} />
                </div>
              </>
            )}
            <h3 className="text-sm text-soft">{t('channels.email')}</h3>
            <div lang={language}>
              <MailCard mail={mail} />
            </div>
            <p className="text-sm text-soft">{t('outreach.wording.sample')}</p>
          </>
        )}
      </Loaded>
    </Panel>
  );
}
