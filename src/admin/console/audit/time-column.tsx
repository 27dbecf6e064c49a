import type { TFunction } from 'i18next';
import { formatTime } from '#src/lib/format-time.ts';
import type { Column } from '#src/staff/data-table.tsx';

/** When a row of the audit trail or of a log was written. */
export function timeColumn(t: TFunction): Column<{ at: string }> {
  return {
    title: t('records.time'),
    sort: 'date',
    card: 'under',
    cell: (row) => <span className="whitespace-nowrap">{formatTime(row.at)}</span>,
  };
}
