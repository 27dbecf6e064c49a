import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Page } from '#common/platform/api/fields.ts';
import { Dialog } from '#src/components/dialog.tsx';
import { Loaded } from '#src/components/loaded.tsx';
import { Rows } from '#src/components/rows.tsx';
import { SearchField } from '#src/components/search-field.tsx';
import type { QueryState } from '#src/lib/use-query-state.ts';

export const MOST_FOUND = 8;

interface SearchDialogProps<Found> {
  title: string;
  text: string;
  typed: string;
  query: QueryState<Page<Found>>;
  /** Gives a `Row` for each that can be chosen. */
  rowsOf: (found: Found[]) => ReactElement[];
  onType: (typed: string) => void;
  onClose: () => void;
}

/** One of many is chosen by searching for it. */
export function SearchDialog<Found>(props: SearchDialogProps<Found>): ReactElement {
  const { title, text, typed, query, rowsOf, onType, onClose } = props;
  const { t } = useTranslation();
  return (
    <Dialog title={title} dismiss="back" onClose={onClose}>
      <p className="text-soft">{text}</p>
      <SearchField label={t('history.search')} value={typed} onChange={onType} />
      <Loaded query={query}>
        {({ data, total }) => {
          const rows = rowsOf(data);
          if (rows.length === 0) return <p className="text-soft">{t('history.none_found')}</p>;
          return (
            <>
              <Rows>{rows}</Rows>
              {total > data.length && <p className="text-sm text-soft">{t('roll.more_found')}</p>}
            </>
          );
        }}
      </Loaded>
    </Dialog>
  );
}
