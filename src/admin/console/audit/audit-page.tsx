import { FileClock } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useSearchParams } from 'react-router-dom';
import { listAuditTrail, type AuditRow } from '#common/console/api/admin-records.ts';
import { actionLabel, actorLabel, subjectLabel } from '#common/console/word-records.ts';
import { AUDIT_SUBJECTS } from '#common/platform/audit.ts';
import { Notice } from '#src/components/notice.tsx';
import { Page } from '#src/components/page.tsx';
import { deviceTimeZone } from '#src/lib/format-time.ts';
import { choicesOf } from '#src/staff/choices.ts';
import { RowButton } from '#src/staff/data-table.tsx';
import { ResourceList } from '#src/staff/resource-list.tsx';
import { EntryDialog } from './entry-dialog.tsx';
import { timeColumn } from './time-column.tsx';
import { useTextLookup } from './use-text-lookup.ts';

export function AuditPage(): ReactElement {
  const { t, i18n } = useTranslation();
  const lookup = useTextLookup();
  const subject_id = useSearchParams()[0].get('subject_id') ?? undefined;
  const [open, setOpen] = useState<AuditRow>();
  const title = t('console.menu.audit');
  const subjects = choicesOf(AUDIT_SUBJECTS, (value) => t(`records.subject.${value}`));
  return (
    <Page title={title} wide>
      {subject_id !== undefined && (
        <Notice tone="neutral" icon={FileClock}>
          {t('records.one_subject')}{' '}
          <Link to="/admin/audit" className="font-semibold text-accent underline">
            {t('records.show_all')}
          </Link>
        </Notice>
      )}
      <ResourceList
        key={subject_id}
        label={title}
        call={listAuditTrail}
        scope={{ subject_id, time_zone: deviceTimeZone() }}
        searchLabel={t('records.search_audit')}
        filters={[
          'days',
          {
            name: 'subject',
            label: t('records.what'),
            choices: [
              ...subjects.toSorted((a, b) => a.label.localeCompare(b.label, i18n.language)),
              { value: 'exports', label: t('records.exports') },
            ],
          },
          {
            name: 'by',
            label: t('records.who'),
            choices: choicesOf(['admins', 'people', 'system'], (value) => t(`records.by.${value}`)),
          },
        ]}
        defaultSort="-date"
        exportable
        empty={{ icon: FileClock, title: t('records.none'), text: t('records.none_text') }}
        columns={[
          timeColumn(t),
          {
            title: t('records.what'),
            card: 'title',
            cell: (row) => (
              <RowButton onClick={() => setOpen(row)}>{actionLabel(lookup, row.action)}</RowButton>
            ),
          },
          { title: t('records.about'), cell: (row) => subjectLabel(lookup, row) },
          { title: t('records.who'), cell: (row) => actorLabel(lookup, row) },
          { title: t('home.church.title'), card: 'hidden', cell: (row) => row.church?.name },
        ]}
      />
      {open && <EntryDialog entry={open} onClose={() => setOpen(undefined)} />}
    </Page>
  );
}
