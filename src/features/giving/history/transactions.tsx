import { Download, FileText, SearchX, SlidersHorizontal } from 'lucide-react';
import { useCallback, useDeferredValue, useMemo, useState, type ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useNavigate, useSearchParams } from 'react-router-dom';
import {
  exportOwnTransactions,
  type GiftFilters,
  type Transaction,
} from '#common/giving/api/member.ts';
import { STATUS_FILTERS } from '#common/giving/gifts.ts';
import { Button } from '#src/components/button.tsx';
import { isDay } from '#src/components/day-range-fields.tsx';
import { ExportDialog } from '#src/components/export-dialog.tsx';
import { Hero } from '#src/components/hero.tsx';
import { SearchField } from '#src/components/search-field.tsx';
import { useUrlState } from '#src/lib/use-url-state.ts';
import { FilterFields } from './filter-fields.tsx';
import { filterHistory, totalsOf, type HistoryFilters } from './filter-history.ts';
import { formatTotals, HistoryList } from './history-list.tsx';
import { StatementDialog } from './statement-dialog.tsx';
import { TransactionDialog } from './transaction-dialog.tsx';

const NO_FILTERS: HistoryFilters = { q: '', from: '', to: '', type: '', status: '' };

function exportQuery({ q, from, to, type, status }: HistoryFilters): Partial<GiftFilters> {
  const days = { from: isDay(from) ? from : undefined, to: isDay(to) ? to : undefined };
  return {
    ...days,
    q: q.trim() || undefined,
    offering_type_id: type || undefined,
    status: STATUS_FILTERS.find((each) => each === status),
  };
}

/** The open gift is in the address, so that Back closes it and the list keeps its place. */
function useOpenGift(): { id: string | null; open: (id: string) => void; close: () => void } {
  const navigate = useNavigate();
  const [params, setParams] = useSearchParams();
  const openedHere = useLocation().state === 'list';
  const open = useCallback(
    (id: string) => {
      const search = new URLSearchParams(location.search);
      search.set('gift', id);
      void navigate({ search: search.toString() }, { state: 'list' });
    },
    [navigate],
  );
  return {
    id: params.get('gift'),
    open,
    close: () => (openedHere ? void navigate(-1) : setParams({}, { replace: true })),
  };
}

/** A notification's link searches for its gift, which would else be below the fold. */
function showIfSought(section: HTMLElement | null): void {
  if (new URLSearchParams(location.search).has('q')) section?.scrollIntoView();
}

/** Every gift that the device holds. Search and filters need no network. */
export function Transactions({ rows }: { rows: Transaction[] }): ReactElement {
  const { t } = useTranslation();
  const [filters, setFilters] = useUrlState(NO_FILTERS);
  const applied = useDeferredValue(filters);
  const found = useMemo(() => filterHistory(rows, applied), [rows, applied]);
  const filterCount = [filters.from || filters.to, filters.type, filters.status].filter(
    Boolean,
  ).length;
  const [filtering, setFiltering] = useState(filterCount > 0);
  const [dialog, setDialog] = useState<'statement' | 'export'>();
  const closeDialog = (): void => setDialog(undefined);
  const gift = useOpenGift();
  const opened = rows.find((row) => row._id === gift.id);

  return (
    <section ref={showIfSought} aria-labelledby="gifts" className="flex min-w-0 flex-col gap-3">
      <h2 id="gifts" className="text-lg font-bold">
        {t('history.title')}
      </h2>
      <div className="grid grid-cols-2 gap-2">
        <Button icon={FileText} className="px-2!" onClick={() => setDialog('statement')}>
          {t('history.statement')}
        </Button>
        <Button icon={Download} className="px-2!" onClick={() => setDialog('export')}>
          {t('history.export')}
        </Button>
      </div>
      <div className="flex gap-2">
        <SearchField
          label={t('history.search')}
          value={filters.q}
          onChange={(q) => setFilters({ q })}
        />
        <Button
          icon={SlidersHorizontal}
          aria-label={t('history.filters')}
          aria-expanded={filtering}
          className="shrink-0 rounded-xl!"
          onClick={() => setFiltering(!filtering)}
        >
          {filterCount > 0 && filterCount}
        </Button>
      </div>
      {filtering && <FilterFields rows={rows} filters={filters} onChange={setFilters} />}
      {(filterCount > 0 || filters.q) && (
        <div className="-my-2 flex items-center justify-between gap-2 text-sm">
          <output className="text-soft tabular-nums">
            {[
              t('history.found', { total: found.length }),
              formatTotals(totalsOf(found, applied.type)),
            ]
              .filter(Boolean)
              .join(' · ')}
          </output>
          <Button look="quiet" className="-mr-3 shrink-0" onClick={() => setFilters(NO_FILTERS)}>
            {t('history.clear')}
          </Button>
        </div>
      )}
      {found.length === 0 && (
        <Hero icon={SearchX} title={t('history.none_found')} text={t('history.none_found_text')} />
      )}
      <HistoryList
        key={JSON.stringify(applied)}
        rows={found}
        type={applied.type}
        onOpen={gift.open}
      />

      {opened && <TransactionDialog row={opened} onClose={gift.close} />}
      {dialog === 'statement' && <StatementDialog rows={rows} onClose={closeDialog} />}
      {dialog === 'export' && (
        <ExportDialog
          onClose={closeDialog}
          onExport={({ start }, options) =>
            start({ call: exportOwnTransactions, query: { ...exportQuery(filters), ...options } })
          }
        />
      )}
    </section>
  );
}
