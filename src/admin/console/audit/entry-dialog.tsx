import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { AuditRow } from '#common/console/api/admin-records.ts';
import {
  actionLabel,
  actorLabel,
  wordChanges,
  subjectLabel,
} from '#common/console/word-records.ts';
import { ButtonLink } from '#src/components/button.tsx';
import { Dialog } from '#src/components/dialog.tsx';
import { Facts } from '#src/components/facts.tsx';
import { formatTime } from '#src/lib/format-time.ts';
import { useTextLookup } from './use-text-lookup.ts';

export function EntryDialog({
  entry,
  onClose,
}: {
  entry: AuditRow;
  onClose: () => void;
}): ReactElement {
  const { t } = useTranslation();
  const lookup = useTextLookup();
  const changes = wordChanges(lookup, entry);
  const hasBefore = changes.some(({ before }) => before);
  const cell = 'py-2 pl-3 align-top wrap-anywhere whitespace-pre-line';
  return (
    <Dialog title={actionLabel(lookup, entry.action)} dismiss="close" onClose={onClose}>
      <Facts
        rows={[
          [t('records.about'), subjectLabel(lookup, entry)],
          [t('home.church.title'), entry.church?.name],
          [t('records.who'), actorLabel(lookup, entry)],
          [t('records.time'), formatTime(entry.at)],
          [t('records.address'), entry.address],
        ]}
      />
      {changes.length > 0 && (
        <table aria-label={t('records.changes')} className="w-full table-fixed text-left text-sm">
          <thead className="text-xs text-soft">
            <tr>
              <th scope="col" className="py-2">
                {t('records.changes')}
              </th>
              {hasBefore && (
                <th scope="col" className={cell}>
                  {t('records.before')}
                </th>
              )}
              <th scope="col" className={cell}>
                {t('records.after')}
              </th>
            </tr>
          </thead>
          <tbody>
            {changes.map(({ field, before, after }) => (
              <tr key={field} className="border-t border-line">
                <th scope="row" className="py-2 align-top font-medium wrap-break-word">
                  {field}
                </th>
                {hasBefore && <td className={`${cell} text-soft`}>{before || '–'}</td>}
                <td className={`${cell} font-medium`}>{after || '–'}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <ButtonLink
        to={`/admin/audit?subject_id=${encodeURIComponent(entry.subject_id)}`}
        onClick={onClose}
      >
        {t('records.whole_history')}
      </ButtonLink>
    </Dialog>
  );
}
