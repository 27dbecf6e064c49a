import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';

/** Tick boxes before a table's rows. */
export interface RowSelection<Row> {
  nameOf: (row: Row) => string;
  canTick: (row: Row) => boolean;
  isTicked: (row: Row) => boolean;
  onTick: (rows: Row[], ticked: boolean) => void;
}

/** One row's box, or with no label that of the whole page. It lies above the link that fills its row. */
export function RowCheckbox<Row>({
  ticks,
  rows,
  label,
}: {
  ticks: RowSelection<Row>;
  rows: Row[];
  label?: string;
}): ReactElement | null {
  const { t } = useTranslation();
  const tickable = rows.filter(ticks.canTick);
  if (tickable.length === 0) return null;
  return (
    <input
      type="checkbox"
      aria-label={label ?? t('staff.select_page')}
      checked={tickable.every(ticks.isTicked)}
      onChange={({ target }) => ticks.onTick(tickable, target.checked)}
      className="relative z-1 block size-6 shrink-0 cursor-pointer accent-accent"
    />
  );
}
