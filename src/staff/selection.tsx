import { X } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Page } from '#common/platform/api/fields.ts';
import { Button } from '#src/components/button.tsx';
import type { FilterValues } from './filter-bar.tsx';
import { formatCount } from './format.ts';
import type { RowSelection } from './row-checkbox.tsx';

/** The rows that were ticked, or all that a search and its filters match, on every page. */
export type Selected = { ids: string[] } | { filters: FilterValues };

export interface Selectable<Row> {
  nameOf: (row: Row) => string;
  /** Only these rows can be ticked, and only on the page that shows them. */
  only?: (row: Row) => boolean;
  actions: (selected: Selected) => ReactNode;
}

interface Ticked {
  /** What the list showed. Another search starts afresh. */
  view: string;
  ids: string[] | 'all';
}

function idOf(row: object): string {
  return '_id' in row ? String(row._id) : '';
}

/** Gives a list its tick boxes, and the bar that acts on what is ticked. */
export function useSelection<Row extends object>(
  selectable: Selectable<Row> | undefined,
  filters: FilterValues,
  page: Page<Row> | undefined,
): { ticks?: RowSelection<Row>; bar?: ReactElement } {
  const { t } = useTranslation();
  const view = JSON.stringify([filters, page?.page, page?.limit]);
  const [ticked, setTicked] = useState<Ticked>();
  if (!selectable || !page?.data.length) return {};
  const { only } = selectable;
  const canTick = only ?? (() => true);
  const onPage = page.data.filter(canTick).map(idOf);
  if (onPage.length === 0) return {};
  const chosen = ticked?.view === view ? ticked.ids : [];
  const ids = chosen === 'all' ? onPage : onPage.filter((id) => chosen.includes(id));
  const choose = (next: Ticked['ids']): void => setTicked({ view, ids: next });
  const most = only ? onPage.length : page.total;
  const total = formatCount(most) + (!only && page.total_capped ? '+' : '');
  return {
    ticks: {
      nameOf: selectable.nameOf,
      canTick,
      isTicked: (row) => ids.includes(idOf(row)),
      onTick(rows, on) {
        const changed = rows.map(idOf);
        choose([...ids.filter((id) => !changed.includes(id)), ...(on ? changed : [])]);
      },
    },
    bar:
      ids.length === 0 ? undefined : (
        <section
          aria-label={t('staff.selection')}
          className="card sticky bottom-20 z-2 flex flex-wrap items-center gap-x-2 p-2 text-sm shadow-lg lg:bottom-4"
        >
          <Button
            look="quiet"
            icon={X}
            aria-label={t('staff.select_none')}
            className="px-3!"
            onClick={() => choose([])}
          />
          <output className="font-semibold tabular-nums">
            {t('staff.selected', { total: chosen === 'all' ? total : ids.length })}
          </output>
          {chosen !== 'all' && ids.length < most && (
            <Button look="quiet" className="px-2!" onClick={() => choose(only ? onPage : 'all')}>
              {t('staff.select_all', { total })}
            </Button>
          )}
          <div className="ml-auto grid auto-cols-fr grid-flow-col gap-2 max-md:w-full">
            {selectable.actions(chosen === 'all' ? { filters } : { ids })}
          </div>
        </section>
      ),
  };
}
