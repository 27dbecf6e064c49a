import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { listTemplates } from '#common/messaging/api/templates.ts';
import { Loaded } from '#src/components/loaded.tsx';
import { currentLanguage } from '#src/lib/i18n.ts';
import { DataTable, RowLink } from '#src/staff/data-table.tsx';
import { languageName } from '#src/staff/format.ts';
import { useStaffQuery } from '#src/staff/staff-queries.ts';
import { MessagesPage } from './broadcast-parts.tsx';

export function TemplatesPage(): ReactElement {
  const { t } = useTranslation();
  const query = useStaffQuery({ call: listTemplates, query: { language: currentLanguage() } });
  return (
    <MessagesPage>
      <p className="text-soft">{t('outreach.wording.text')}</p>
      <Loaded query={query}>
        {({ data }) => (
          <DataTable
            label={t('outreach.wording.title')}
            rows={data}
            columns={[
              {
                title: t('support.message'),
                card: 'title',
                cell: ({ _id }) => (
                  <RowLink to={`/admin/messages/templates/${_id}`}>
                    {t(`outreach.template.${_id}`)}
                  </RowLink>
                ),
              },
              {
                title: t('outreach.part.text'),
                card: 'under',
                cell: ({ parts }) => (
                  <span className="line-clamp-2 text-soft">
                    {(parts.find(({ name }) => name === 'text') ?? parts[0])?.text}
                  </span>
                ),
              },
              {
                title: t('outreach.wording.edited_in'),
                cell: (row) => row.edited_languages.map(languageName).join(', '),
              },
            ]}
          />
        )}
      </Loaded>
    </MessagesPage>
  );
}
